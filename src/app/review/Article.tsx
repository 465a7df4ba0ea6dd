import type { ReactNode, Ref } from 'react';
import type { Commands } from './commands.ts';
import { DoubtfulLayer } from './DoubtfulList.tsx';
import { MarkedText, type TextPane } from './MarkedText.tsx';
import { Picker } from './Picker.tsx';
import { TokenLayer } from './TokenLayer.tsx';
import type { Doubtful } from './use-doubtful.ts';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  readonly commands: Commands;
  readonly doubtful: Doubtful;
  readonly ref: Ref<TextPane>;
}

/** The text under review, with all that is laid over it. */
export function Article({ review, commands, doubtful, ref }: Props): ReactNode {
  const { page, textView, hues, names, selected, draft, selection } = review;
  const range = draft ?? selected?.range;
  return (
    <MarkedText
      {...{ ref, page, hues, names, selected, draft, selection }}
      plainLines={textView !== 'article'}
      roomy={textView === 'tokens'}
      marks={review.visible}
      onSelect={(mark) => (mark ? review.choose(mark) : review.clear())}
      onSelectText={review.startAdding}
      onResize={review.resize}
    >
      {(drawing, band) => (
        <>
          {textView === 'tokens' && <TokenLayer {...{ review, drawing, band }} />}
          {doubtful.offered && <DoubtfulLayer {...{ review, doubtful, drawing }} />}
          {review.overlay === 'picker' && range && (
            <Picker {...{ review, range, drawing }} edgeCommands={Object.values(commands.edges)} />
          )}
        </>
      )}
    </MarkedText>
  );
}
