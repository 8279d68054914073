/** Brings a range or an element to the middle of `log`, and of whatever scrolls between them. */
export function scrollTo(target: Range | Element, log: Element): void {
  let box = target instanceof Range ? target.startContainer.parentElement : target.parentElement;
  for (; box && log.contains(box); box = box.parentElement) {
    const [inner, outer] = [target.getBoundingClientRect(), box.getBoundingClientRect()];
    if (box === log || inner.top < outer.top || inner.bottom > outer.bottom) {
      box.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
    }
    if (inner.left < outer.left || inner.right > outer.right) {
      box.scrollLeft += inner.left - outer.left - Math.max(0, outer.width - inner.width) / 2;
    }
  }
}
