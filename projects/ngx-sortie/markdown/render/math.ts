import { Lazy } from '../lazy';
import type { MathToken } from '../parse/math-syntax';
import { withModule, type RenderHost } from './context';
import { h, scrollable, type ViewElement } from './nodes';

const typesetter = new Lazy(() => import('./typeset'));
const drawn = new WeakMap<Element, string>();

/** Describes a formula. It shows as TeX until the typesetter arrives, and if it is invalid. */
export function renderMath({ tex, display }: MathToken, host: RenderHost): ViewElement {
  const attributes = display
    ? scrollable('md-math md-display', host.labels.formula)
    : { class: 'md-math' };
  return h('span', { ...attributes, dir: 'ltr' }, [tex], (element) => {
    if (drawn.get(element) === tex) return;
    drawn.set(element, tex);
    element.textContent = tex;
    if (!host.inBrowser) return;
    withModule(host, typesetter, ({ typeset }) => {
      if (drawn.get(element) !== tex) return;
      try {
        typeset(tex, element as HTMLElement, display);
      } catch {
        element.textContent = tex;
      }
    });
  });
}
