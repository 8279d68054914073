/**
 * Holds a scroller's height until it is moved. Without it, content that shrinks for a moment in the
 * middle of an update would pull the view up, which looks just like the reader scrolling away.
 */
export class Floor {
  height = 0;

  private readonly element: HTMLElement;

  constructor(scroller: HTMLElement) {
    this.element = scroller.appendChild(scroller.ownerDocument.createElement('div'));
    Object.assign(this.element.style, {
      position: 'absolute',
      top: '0',
      width: '1px',
      visibility: 'hidden',
      overflowAnchor: 'none',
    });
  }

  moveTo(height: number): void {
    if (height === this.height) return;
    this.height = height;
    this.element.style.height = `${height}px`;
  }
}
