import { useEffect, useState, type ComponentType } from 'react';
import { notify } from '../stores/notices.ts';

/** A dialog whose code is fetched when it is first shown. If that fails, it says so and closes. */
export function onDemand<Props extends { onClose: () => void }>(load: () => Promise<ComponentType<Props>>) {
  return function OnDemand(props: Props) {
    const [loaded, setLoaded] = useState<{ Dialog: ComponentType<Props> }>();
    const { onClose } = props;
    useEffect(() => {
      if (loaded) return;
      load().then(
        (Dialog) => setLoaded({ Dialog }),
        () => {
          notify({
            text: 'This part of the page could not be downloaded. Check the connection, and reload.',
            isProblem: true,
          });
          onClose();
        },
      );
    }, [loaded, onClose]);
    return loaded && <loaded.Dialog {...props} />;
  };
}
