import {
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  ElementRef,
  inject,
  input,
  model,
  output,
  untracked,
  viewChild,
} from '@angular/core';
import { takeUntilDestroyed } from '@angular/core/rxjs-interop';
import type { Agent, Submission } from 'ngx-sortie';
import { keepDraft } from '../drafts/keep-draft';
import { Turns } from '../message/turns';
import { ChatMedia } from '../parts/media';
import { injectAgentOr } from '../shell/agent-input';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { IconButton } from '../theme/icon-button';
import { dropDoubleClicks } from '../theme/double-clicks';
import { ChatSurface } from '../theme/surface';
import { acceptedBy, Attachments, DEFAULT_LIMITS, type AttachmentLimits } from './attachments';
import { sendsOnEnter } from './enter-key';
import { FileDrop } from './file-drop';
import { Queue } from './queue';

/** The name of the draft that holds the rest of a message that was taken back to be changed. */
const EXTRAS = 'composer-extras';

type Extras = Omit<Submission, 'message' | 'attachments' | 'after'> & { after?: string | null };

/** Where the user writes, attaches files, sends and stops. */
@Component({
  selector: 'chat-composer',
  imports: [ChatIcon, ChatMedia, FileDrop, IconButton, Queue],
  templateUrl: './composer.html',
  styleUrl: './composer.css',
  hostDirectives: [ChatSurface],
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class ChatComposer {
  /** Defaults to `injectAgent()`. */
  readonly agent = input<Agent>();
  /** The text that is being written. */
  readonly draft = model('');
  /** What can be attached, or `false` for nothing. */
  readonly attachments = input<Partial<AttachmentLimits> | false>({});
  /** Emits what was sent or queued. */
  readonly sent = output<Submission>();

  private readonly field = viewChild.required<ElementRef<HTMLTextAreaElement>>('field');

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly turns = inject(Turns, { optional: true });
  protected readonly target = injectAgentOr(this.agent);
  protected readonly attached = new Attachments(this.strings);
  protected readonly limits = computed(() => {
    const given = this.attachments();
    return given && { ...DEFAULT_LIMITS, ...given };
  });
  protected readonly accept = computed(() =>
    (this.limits() || DEFAULT_LIMITS).kinds.flatMap(acceptedBy).join(),
  );
  protected readonly canSend = computed(
    () => this.draft().trim() !== '' || this.attached.files().length > 0,
  );
  /** The earlier answer to go on from, for as long as it is in the transcript. */
  protected readonly after = computed(() => {
    const after = this.turns?.after();
    return after && this.target().messages().includes(after) ? after : undefined;
  });

  private wasFilled = false;

  constructor() {
    dropDoubleClicks();
    keepDraft(this.target, this.draft, this.attached.files);
    this.turns?.withdrawn.pipe(takeUntilDestroyed()).subscribe((each) => this.takeBack(each));
    effect(() => {
      // What was wrong with another thread's files says nothing about this one's.
      this.target().drafts();
      this.attached.problems.set([]);
    });
    effect(() => {
      // A composer that the user has emptied starts a message of its own.
      const drafts = this.target().drafts();
      if (this.wasFilled && !this.canSend()) untracked(() => drafts.set(EXTRAS, undefined));
      this.wasFilled = this.canSend();
    });
    effect(() => {
      if (this.after()) this.focus();
    });
  }

  /** Puts the cursor in the text box. */
  focus(): void {
    this.field().nativeElement.focus();
  }

  /** Attaches files, or shows why they cannot be. */
  async attach(files: Iterable<File>): Promise<void> {
    const limits = this.limits();
    if (limits) await this.attached.add([...files], limits);
  }

  /** Puts a message that was not sent before what is being written, with all that went with it. */
  protected takeBack(submission: Submission): void {
    const { message, attachments = [], after, state, context, config, metadata } = submission;
    this.draft.update((text) => [message, text].filter(Boolean).join('\n\n'));
    this.attached.files.update((files) => [...attachments, ...files]);
    const extras: Extras = { state, context, config, metadata, after: after && after.id };
    this.target().drafts().set(EXTRAS, extras);
    this.focus();
  }

  protected onKey(event: KeyboardEvent): void {
    if (sendsOnEnter(event)) void this.send();
  }

  protected onPaste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    // Office programs copy a picture of the selection along with its text, which is what is meant.
    const isRichText = data?.types.includes('text/html') && data.getData('text/plain');
    if (!data?.files.length || isRichText || !this.limits()) return;
    event.preventDefault();
    void this.attach(data.files);
  }

  protected onPick(picker: HTMLInputElement): void {
    void this.attach(picker.files ?? []);
    picker.value = '';
  }

  protected async send(): Promise<void> {
    if (this.attached.reading) {
      await this.attached.reading;
      if (this.attached.problems().length > 0) return;
    }
    if (!this.canSend()) return;
    const drafts = this.target().drafts();
    const { after: afterId, ...extras } = drafts.get<Extras>(EXTRAS) ?? {};
    const messages = this.target().messages();
    drafts.set(EXTRAS, undefined);
    const submission: Submission = {
      ...extras,
      message: this.draft().trimEnd(),
      attachments: this.attached.files(),
      after: this.after() ?? (afterId === null ? null : messages.find(({ id }) => id === afterId)),
    };
    this.draft.set('');
    // The binding alone misses text that was typed and sent between two renders.
    this.field().nativeElement.value = '';
    this.attached.reset();
    this.turns?.after.set(undefined);
    void this.target().submit(submission);
    this.sent.emit(submission);
  }
}
