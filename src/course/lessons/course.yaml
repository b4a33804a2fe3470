format: 1
id: kustomize-playground
title: Lessons
