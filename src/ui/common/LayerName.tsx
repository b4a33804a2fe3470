import { Icon } from './Icon.tsx';
import { useLayerColor } from './layer-color.ts';

export function LayerName({ layer }: { layer: string }) {
  return (
    <span className="layer-name" title={layer}>
      <Icon name="layer" color={useLayerColor()(layer)} />
      <span className="truncate">{layer === '.' ? '. (the top folder)' : layer}</span>
    </span>
  );
}
