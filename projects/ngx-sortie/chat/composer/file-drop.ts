import { Directive, input, output, signal } from '@angular/core';

/** Takes files that are dropped on its host. */
@Directive({
  selector: '[chatFileDrop]',
  exportAs: 'chatFileDrop',
  host: {
    '(dragover)': 'onDrag($event)',
    '(dragleave)': 'isOver.set(false)',
    '(drop)': 'onDrag($event)',
  },
})
export class FileDrop {
  /** Whether it takes files. */
  readonly chatFileDrop = input.required<boolean>();
  readonly dropped = output<FileList>();
  readonly isOver = signal(false);

  protected onDrag(event: DragEvent): void {
    const data = event.dataTransfer;
    const isForHost = this.chatFileDrop() && !event.defaultPrevented;
    if (!isForHost || !data?.types.includes('Files')) return this.isOver.set(false);
    event.preventDefault();
    this.isOver.set(event.type === 'dragover');
    if (event.type === 'drop') this.dropped.emit(data.files);
  }
}
