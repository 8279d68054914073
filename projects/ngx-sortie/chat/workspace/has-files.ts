import { computed, type Signal } from '@angular/core';
import type { Transcript } from 'ngx-sortie';
import { isBlank } from '../value/present';

/** Turns true, for good, once a transcript has a file or starts to write one. */
export function onceItHasFiles(source: Signal<Transcript>): Signal<boolean> {
  let hasHadFiles = false;
  return computed(() => (hasHadFiles ||= hasFiles(source())));
}

function hasFiles(transcript: Transcript): boolean {
  return (
    !isBlank(transcript.state()['files']) ||
    transcript
      .messages()
      .some((message) =>
        message
          .parts()
          .some((part) =>
            part.type === 'subagent'
              ? hasFiles(part)
              : part.type === 'tool-call' && part.name === 'write_file',
          ),
      )
  );
}
