// `.Capabilities`: what Helm assumes about the cluster when it asks none.
import { goQuote } from '../../go/index.ts';
import type { HelmBehaviours } from '../behaviours.ts';
import { encode } from '../data/bytes.ts';
import { computes } from '../data/define.ts';
import { List, Struct, type Held, type Value } from '../data/value.ts';
import { HelmFailure } from '../failure.ts';
import type { BuiltInRead } from '../types.ts';

/** Gives a built-in object its origin, in a traced run. */
export type Label = (value: Value, builtIn: BuiltInRead) => Held;

/** Those of both Helms, in their order. */
const API_GROUPS = `admissionregistration.k8s.io v1 v1alpha1 v1beta1
internal.apiserver.k8s.io v1alpha1
apps v1 v1beta1 v1beta2
authentication.k8s.io v1 v1alpha1 v1beta1
authorization.k8s.io v1 v1beta1
autoscaling v1 v2 v2beta1 v2beta2
batch v1 v1beta1
certificates.k8s.io v1 v1beta1 v1alpha1
coordination.k8s.io v1alpha2 v1beta1 v1
discovery.k8s.io v1 v1beta1
events.k8s.io v1 v1beta1
extensions v1beta1
flowcontrol.apiserver.k8s.io v1 v1beta1 v1beta2 v1beta3
networking.k8s.io v1 v1beta1
node.k8s.io v1 v1alpha1 v1beta1
policy v1 v1beta1
rbac.authorization.k8s.io v1 v1beta1 v1alpha1
resource.k8s.io v1 v1beta2 v1beta1 v1alpha3
scheduling.k8s.io v1alpha1 v1alpha2 v1beta1 v1
storage.k8s.io v1beta1 v1 v1alpha1
storagemigration.k8s.io v1alpha1 v1beta1
apiextensions.k8s.io v1beta1 v1`;

export interface KubeVersion {
  readonly version: string;
  /** What it prints as, and what a chart's `kubeVersion` is checked against. */
  readonly normal: string;
  readonly major: string;
  readonly minor: string;
}

export function kubeVersionOf(given: string | undefined, behaviours: HelmBehaviours): KubeVersion {
  const text = given || `v1.${behaviours.kubeMinor}.0`;
  const [, numbers, major = '', minor = ''] = /^\s*v?((0|[1-9]\d*)\.(\d+)(?:\.\d+)*)/.exec(text) ?? [];
  if (!numbers) {
    const problem = `invalid kube version '${text}': could not parse ${goQuote(text)} as version`;
    throw new HelmFailure(problem, { code: 'flag-invalid', flag: 'kubeVersion' });
  }
  const normal = `v${numbers}`;
  return { version: behaviours.keepsKubeVersionSuffix ? text.replace(/^v?/, 'v') : normal, normal, major, minor };
}

export function capabilitiesOf(
  kube: KubeVersion,
  extra: readonly string[],
  behaviours: HelmBehaviours,
  label: Label,
): Struct {
  const { valuesPackage, lacksApiVersions } = behaviours;
  const builtIn = API_GROUPS.split('\n').flatMap((line) => {
    const [group, ...versions] = line.split(' ');
    return versions.map((version) => `${group}/${version}`).filter((name) => !lacksApiVersions.includes(name));
  });
  // The flag takes a list with commas.
  const names = ['v1', ...builtIn, ...extra.flatMap((written) => encode(written).split(','))];
  const apiVersions = new List(names, `${valuesPackage}.VersionSet`);
  apiVersions.methods = { Has: computes(['string'], (name) => names.includes(name)) };
  return new Struct(`*${valuesPackage}.Capabilities`, {
    KubeVersion: label(kubeStruct(kube, behaviours), { name: 'Capabilities.KubeVersion' }),
    APIVersions: label(apiVersions, { name: 'Capabilities.APIVersions' }),
    HelmVersion: label(helmStruct(behaviours), { name: 'Capabilities.HelmVersion' }),
  });
}

function kubeStruct({ version, normal, major, minor }: KubeVersion, behaviours: HelmBehaviours): Struct {
  const methods = { GitVersion: computes([], () => version), String: computes([], () => normal) };
  const printed = [version, ...(behaviours.keepsKubeVersionSuffix ? [normal] : []), major, minor];
  const fields = { Version: version, Major: major, Minor: minor };
  return new Struct(`${behaviours.valuesPackage}.KubeVersion`, fields, { methods, printed, textInPlace: normal });
}

/** The commit differs between builds of one version, so it is left empty. */
function helmStruct({ version, goVersion, kubeMinor, hasKubeClientVersion }: HelmBehaviours): Struct {
  const fields = {
    Version: version,
    GitCommit: '',
    GitTreeState: 'clean',
    GoVersion: goVersion,
    ...(hasKubeClientVersion && { KubeClientVersion: `v1.${kubeMinor}` }),
  };
  const jsonKey = (name: string) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
  const json = new Map(Object.entries(fields).flatMap(([name, text]) => (text ? [[jsonKey(name), text]] : [])));
  return new Struct('version.BuildInfo', fields, { json });
}
