// The security context of a Pod and of a container.
import {
  between,
  inEnum,
  invalidIf,
  maxBytes,
  mustBeUnset,
  notEmpty,
  oneOf,
  optionalEnum,
  present,
  refuseRepeats,
  required,
  requiredAs,
} from '../checks/general.ts';
import { siblingIs, when, type Check, type Rule, type Table } from '../checks/rule.ts';
import { relativePath, syntax, tooLong, unless } from '../checks/syntax.ts';

const id = between(0, 2 ** 31 - 1);

function profile(name: string, localhostProfile: Rule): Table {
  return {
    type: [requiredAs(`type is required when ${name} is set`), inEnum],
    localhostProfile: when(
      siblingIs('type', 'Localhost'),
      localhostProfile,
      mustBeUnset('can only be set when the type is Localhost', 'type'),
    ),
  };
}

const SHARED: Table = {
  runAsUser: id,
  runAsGroup: id,
  seccompProfile: profile('seccompProfile', [present, relativePath]),
  appArmorProfile: profile('appArmorProfile', [required, maxBytes(4095)]),
  windowsOptions: { gmsaCredentialSpecName: notEmpty, gmsaCredentialSpec: notEmpty, runAsUserName: notEmpty },
};

const noEscalation: Check = (context) => {
  const escalation = context.get('allowPrivilegeEscalation');
  if (escalation.value !== false) return;
  const refuse = (what: string, other: typeof context) =>
    context.invalid('conflict', `cannot set \`allowPrivilegeEscalation\` to false and ${what}`, {
      related: [escalation, other],
    });
  if (context.get('privileged').isFilled) refuse('`privileged` to true', context.get('privileged'));
  const admin = context.get('capabilities.add').items.find(({ text }) => text === 'CAP_SYS_ADMIN');
  if (admin) refuse('`capabilities.Add` CAP_SYS_ADMIN', admin);
};

export const CONTAINER_SECURITY: Table = {
  ...SHARED,
  '.': noEscalation,
  procMount: [
    optionalEnum,
    invalidIf(
      (field) => field.text === 'Unmasked' && field.parent.parent.parent.sibling('hostUsers').value !== false,
      '`hostUsers` must be false to use `Unmasked`',
    ),
  ],
};

const sysctlName = syntax('sysctl', (text) => [
  ...tooLong(text, 253),
  ...unless(
    text.split(/[./]/).every((part) => /^[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?$/.test(part)),
    "must consist of lower case alphanumeric characters, '-' or '_', with '.' or '/' between its parts",
  ),
]);

const notOfHostNetwork: Check = (name) => {
  const hostNetwork = name.parent.parent.parent.sibling('hostNetwork');
  if (hostNetwork.isFilled && /^net[./]/.test(name.text))
    name.invalid('conflict', "may not be specified when 'hostNetwork' is true", { related: [hostNetwork] });
};

export const POD_SECURITY: Table = {
  ...SHARED,
  fsGroup: id,
  'supplementalGroups[]': id,
  fsGroupChangePolicy: optionalEnum,
  supplementalGroupsPolicy: optionalEnum,
  sysctls: ({ items }) => refuseRepeats(items.map((sysctl) => sysctl.get('name'))),
  'sysctls[]': { name: [required, sysctlName, notOfHostNetwork] },
  seLinuxChangePolicy: oneOf('MountOption', 'Recursive'),
};

function notOnWindows(...keys: string[]): Table {
  const check: Check = (field) => {
    if (field.isFilled || field.value === false || field.value === 0)
      field.forbidden('cannot be set for a windows pod');
  };
  const shared = ['appArmorProfile', 'seLinuxOptions', 'seccompProfile', 'runAsUser', 'runAsGroup'];
  return { securityContext: Object.fromEntries([...shared, ...keys].map((key) => [key, check])) };
}

const WINDOWS_CONTAINER = notOnWindows(
  'capabilities',
  'readOnlyRootFilesystem',
  'privileged',
  'allowPrivilegeEscalation',
  'procMount',
);

export const WINDOWS_POD: Table = {
  ...notOnWindows('fsGroup', 'fsGroupChangePolicy', 'sysctls', 'supplementalGroups', 'supplementalGroupsPolicy'),
  'containers[]': WINDOWS_CONTAINER,
  'initContainers[]': WINDOWS_CONTAINER,
};
