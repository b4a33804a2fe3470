import { Prose } from './controls.tsx';
import { Icon } from './Icon.tsx';

export function Alert({ severity, text }: { severity: 'error' | 'warning'; text: string }) {
  return (
    <p className="callout" role="alert">
      <Icon name={severity} />
      <span>
        <Prose text={text} />
      </span>
    </p>
  );
}
