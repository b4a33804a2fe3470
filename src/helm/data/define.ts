// Declares a template function with Go's parameter types, from which TypeScript infers those of its body.
import type { Held, Parameter, Parameters, TemplateFunction } from './value.ts';

/** The last may start with `...`. The body gets those arguments as one array. */
type Signature = readonly (Parameter | `...${Parameter}`)[];

type Arguments<Types extends Signature> = {
  -readonly [At in keyof Types]: Types[At] extends `...${infer Rest extends Parameter}`
    ? Parameters[Rest][]
    : Parameters[Types[At] & Parameter];
};

type Define = <const Types extends Signature>(
  signature: Types,
  run: (...values: Arguments<Types>) => Held,
) => TemplateFunction;

function definer(readsContents: boolean, keepsText: boolean): Define {
  return (signature, run) => {
    const rest = signature.at(-1)?.startsWith('...') ? (signature.at(-1)?.slice(3) as Parameter) : undefined;
    const parameters = (rest ? signature.slice(0, -1) : signature) as readonly Parameter[];
    return { parameters, rest, run: run as unknown as TemplateFunction['run'], readsContents, keepsText };
  };
}

/** Its result is computed from all that its arguments hold. */
export const computes = definer(true, false);

/** As `computes`, and its result holds the text of its arguments, as that of `indent` does. */
export const rewrites = definer(true, true);

/** It moves values about, or looks only at their outside. */
export const arranges = definer(false, false);

export type Functions = Record<string, TemplateFunction>;

/** Adds `mustFirst` for `first`, and so on. In a template, both forms fail alike. */
export function withMustForms(functions: Functions): Functions {
  const forms = Object.entries(functions).map(([name, body]) => [
    `must${name.charAt(0).toUpperCase()}${name.slice(1)}`,
    body,
  ]);
  return { ...functions, ...(Object.fromEntries(forms) as Functions) };
}

export function costly(functions: Functions): Functions {
  return Object.fromEntries(Object.entries(functions).map(([name, body]) => [name, { ...body, isCostly: true }]));
}

/** A method that many values share. Its body gets the receiver last. */
export function method<const Types extends readonly Parameter[]>(
  parameters: Types,
  run: (...values: [...Arguments<Types>, Held]) => Held,
): TemplateFunction {
  const body = run as unknown as TemplateFunction['run'];
  return { parameters, rest: undefined, run: body, readsContents: false, takesReceiver: true };
}
