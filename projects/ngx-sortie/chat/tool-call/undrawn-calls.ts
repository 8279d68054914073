import type { Message, Part } from 'ngx-sortie';

/**
 * Adds to some drawn parts the calls that carry on their first or last strip in messages that are
 * not drawn, so that a strip counts all of its calls wherever the drawn stretch ends.
 */
export function withUndrawnCalls(
  parts: readonly Part[],
  all: readonly Message[],
  drawn: { readonly start: number; readonly end: number },
  isCustom: (part: Part) => boolean,
): readonly Part[] {
  const beyond = (index: number, step: 1 | -1): Part[] => {
    const end = step > 0 ? -1 : 0;
    const edge = parts.at(end);
    if (edge?.type !== 'tool-call' || isCustom(edge) || all[index]?.parts().at(end) !== edge) {
      return [];
    }
    const found: Part[] = [];
    for (let next = index + step; next >= 0 && next < all.length; next += step) {
      const others = all[next]?.parts() ?? [];
      for (const part of step > 0 ? others : [...others].reverse()) {
        if (part.type !== 'tool-call' || part.name !== edge.name) return found;
        found.push(part);
      }
    }
    return found;
  };
  return [...beyond(drawn.start, -1).reverse(), ...parts, ...beyond(drawn.end - 1, 1)];
}
