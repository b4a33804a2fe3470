// How the versions of Helm differ. Code asks for a behaviour by name, and never compares version numbers.
import type { HelmVersion } from './types.ts';

export interface HelmBehaviours {
  readonly version: string;
  readonly goVersion: string;
  /** The minor version of Kubernetes that Helm assumes. */
  readonly kubeMinor: number;
  /** The built-in API versions that only the other Helm has. */
  readonly lacksApiVersions: readonly string[];
  /** Whether `v1.28.9-gke.1000` keeps its suffix. */
  readonly keepsKubeVersionSuffix: boolean;
  readonly hasKubeClientVersion: boolean;
  /** Whether a chart's own nulls are dropped before its values are merged. A null then removes only a real default. */
  readonly dropsDefaultNulls: boolean;
  /** If off, only the first document of a values file is read. */
  readonly mergesValuesDocuments: boolean;
  /** Whether the blank lines that end a template's last document are printed. */
  readonly keepsTrailingSpace: boolean;
  /** Whether a chart that has several aliases gets its `import-values` only under the first. */
  readonly aliasesShareImports: boolean;
  /** If off, `.Chart` is a struct. */
  readonly chartIsMap: boolean;
  /** Whether webhook configurations come before unknown kinds. */
  readonly ordersWebhooks: boolean;
  /** Whether `toToml` prints a million as `1e+06`. */
  readonly tomlExponents: boolean;
  /** Whether `mustToYaml` and `mustToToml` exist. */
  readonly hasMustEncoders: boolean;
  /** The Go packages in the names of types. */
  readonly valuesPackage: string;
  readonly releasePackage: string;
  /** Whether most errors of templates are printed one step to a line. */
  readonly errorsInSteps: boolean;
  readonly missingDependencyAdvice: string;
}

export const BEHAVIOURS: Readonly<Record<HelmVersion, HelmBehaviours>> = {
  '3.19.0': {
    version: 'v3.19.0',
    goVersion: 'go1.25.1',
    kubeMinor: 34,
    lacksApiVersions: ['scheduling.k8s.io/v1alpha2', 'storagemigration.k8s.io/v1beta1'],
    keepsKubeVersionSuffix: false,
    hasKubeClientVersion: false,
    dropsDefaultNulls: false,
    mergesValuesDocuments: false,
    keepsTrailingSpace: false,
    aliasesShareImports: true,
    chartIsMap: false,
    ordersWebhooks: false,
    tomlExponents: false,
    hasMustEncoders: false,
    valuesPackage: 'chartutil',
    releasePackage: 'releaseutil',
    errorsInSteps: false,
    missingDependencyAdvice:
      'An error occurred while checking for chart dependencies. You may need to run `helm dependency build` to fetch missing dependencies',
  },
  '4.2.0': {
    version: 'v4.2.0',
    goVersion: 'go1.26.3',
    kubeMinor: 36,
    lacksApiVersions: [
      'autoscaling/v2beta1',
      'autoscaling/v2beta2',
      'scheduling.k8s.io/v1alpha1',
      'storagemigration.k8s.io/v1alpha1',
    ],
    keepsKubeVersionSuffix: true,
    hasKubeClientVersion: true,
    dropsDefaultNulls: true,
    mergesValuesDocuments: true,
    keepsTrailingSpace: true,
    aliasesShareImports: false,
    chartIsMap: true,
    ordersWebhooks: true,
    tomlExponents: true,
    hasMustEncoders: true,
    valuesPackage: 'common',
    releasePackage: 'util',
    errorsInSteps: true,
    missingDependencyAdvice:
      "an error occurred while checking for chart dependencies. You may need to run 'helm dependency build' to fetch missing dependencies",
  },
};
