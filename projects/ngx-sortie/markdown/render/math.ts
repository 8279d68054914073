import { Lazy } from '../lazy';
import type { MathToken } from '../parse/math-syntax';
import { withModule, type RenderHost } from './context';
import { h, scrollable, type ViewElement } from './nodes';

const temml = new Lazy(async () => (await import('temml')).default);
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
    withModule(host, temml, ({ render }) => {
      if (drawn.get(element) !== tex) return;
      try {
        const options = { displayMode: display, throwOnError: true };
        render(tex, element as HTMLElement, { ...options, maxSize: [20, 200] });
      } catch {
        element.textContent = tex;
      }
    });
  });
}
