import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import type { Offer } from '../../insight/assist/views.ts';
import { IconButton, Prose } from '../common/controls.tsx';
import { buildClient } from '../stores/build.ts';
import { attempt, offerUndo, rewriteFiles } from '../stores/file-actions.ts';
import { goTo, isLocked, useWorkspace } from '../stores/workspace.ts';
import { tellFailure } from './offers.ts';
import './assist.css';

/** The next key would cancel the question, so it is asked at a break in typing. */
const DELAY_MS = 300;

/** Offers to list a file that no kustomization names. The field follows what is typed into the file. */
export function ListFileBar({ path, onClose }: { path: string; onClose: () => void }) {
  const edits = useWorkspace((state) => state.edits);
  const [offer, setOffer] = useState<Offer>();
  useEffect(() => {
    let isWanted = true;
    const show = (answer?: Offer) => isWanted && setOffer(answer);
    const timer = setTimeout(() => void buildClient.askNewest('listFile', path).then(show, () => show()), DELAY_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, edits]);

  async function add() {
    const newest = await buildClient.askNewest('listFile', path).catch(tellFailure);
    setOffer(undefined);
    if (!newest) return;
    attempt(() => {
      rewriteFiles('listing the file', newest.rewrites);
      offerUndo(`Added to ${newest.text}.`);
      goTo(path);
    });
  }

  if (!offer || offer.rewrites.some((rewrite) => isLocked(rewrite.path))) return null;
  return (
    <section className="list-file" aria-label="New file">
      <output>
        No kustomization lists this file. It fits <Prose text={offer.text} />.
      </output>
      <Button className="button" onPress={() => void add()}>
        Add it
      </Button>
      <IconButton icon="close" label="Leave it unlisted" onPress={onClose} />
    </section>
  );
}
