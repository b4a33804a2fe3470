// kustomize's text for a run of Helm that fails.
import type { HelmError } from '../../helm/index.ts';
import type { ReleaseFlags } from '../../model/index.ts';
import { HELM_TEMP_FOLDER, valuesCopyOf, type HelmCommand } from '../errors/helm-command.ts';

export function wordHelmFailure({ message }: HelmError, command: HelmCommand, flags: ReleaseFlags): string {
  return wordFailedRun(message, templateArguments(command, flags), flags);
}

export function wordFailedRun(message: string, args: readonly string[], flags: ReleaseFlags): string {
  const home = `${HELM_TEMP_FOLDER}/helm`;
  const environment = `HELM_CONFIG_HOME=${home} HELM_CACHE_HOME=${home}/.cache HELM_DATA_HOME=${home}/.data`;
  const run = `unable to run: 'helm ${args.join(' ')}' with env=[${environment}] (is 'helm' installed?)`;
  return `Error: ${message}\n: ${run}${flags['helm-exit-status'] ? ': exit status 1' : ''}`;
}

function templateArguments(command: HelmCommand, flags: ReleaseFlags): string[] {
  const { releaseName, chart, name, paths, apiVersions = [] } = command;
  const option = (flag: string, value: string | undefined) => (value === undefined ? [] : [flag, value]);
  const when = (isOn: boolean | undefined, ...args: string[]) => (isOn ? args : []);
  const namespace = option('--namespace', command.namespace);
  const start = flags['helm-template-fields']
    ? [releaseName ?? '--generate-name', chart, ...namespace, ...option('--name-template', command.nameTemplate), '-f']
    : [...when(Boolean(releaseName), releaseName ?? ''), ...namespace, chart, '--values'];
  return [
    'template',
    ...start,
    valuesCopyOf(name),
    ...when(!releaseName && !flags['helm-template-fields'], '--generate-name'),
    ...paths.flatMap((path) => option('-f', path)),
    ...apiVersions.flatMap((version) => option('--api-versions', version)),
    ...option('--kube-version', command.kubeVersion),
    ...when(command.includeCrds, '--include-crds'),
    ...when(command.skipTests, '--skip-tests'),
    ...when(command.skipHooks, '--no-hooks'),
  ];
}
