import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  DestroyRef,
  effect,
  ElementRef,
  inject,
  Injector,
  input,
  model,
  output,
  signal,
  untracked,
  viewChild,
} from '@angular/core';
import { takeUntilDestroyed } from '@angular/core/rxjs-interop';
import type { Agent, Submission } from 'ngx-sortie';
import { keepDraft } from '../drafts/keep-draft';
import { Turns } from '../message/turns';
import { injectAgentOr } from '../shell/agent-input';
import { LazyOutlet, LazyView } from '../shell/lazy-view';
import { CHAT_STRINGS } from '../strings/strings';
import { ChatIcon } from '../theme/icon';
import { IconButton } from '../theme/icon-button';
import { dropDoubleClicks } from '../theme/double-clicks';
import { ChatSurface } from '../theme/surface';
import { acceptOf, DEFAULT_OPTIONS, type AttachmentOptions } from './attachment-options';
import { Attachments, type PendingFile } from './attachments';
import { sendsOnEnter } from './enter-key';
import { FileDrop } from './file-drop';
import { NewChat } from './new-chat';
import { Queue } from './queue';

/** The list of attached files, which loads when it is first needed. */
export const FILE_LIST = new LazyView(async () => (await import('./file-list')).AttachedFileList);

/** The name of the draft that holds the rest of a message that was taken back to be changed. */
const EXTRAS = 'composer-extras';

type Extras = Omit<Submission, 'message' | 'attachments' | 'after'> & { after?: string | null };

/** Where the user writes, attaches files, sends and stops. Its content is the app's own controls. */
@Component({
  selector: 'chat-composer',
  imports: [ChatIcon, FileDrop, IconButton, LazyOutlet, Queue],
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
  readonly attachments = input<AttachmentOptions | false>({});
  /** Emits what was sent or queued. */
  readonly sent = output<Submission>();

  private readonly field = viewChild.required<ElementRef<HTMLTextAreaElement>>('field');

  protected readonly strings = inject(CHAT_STRINGS);
  protected readonly turns = inject(Turns, { optional: true });
  protected readonly target = injectAgentOr(this.agent);
  protected readonly attached = new Attachments(this.target, this.strings);
  protected readonly fileList = FILE_LIST;
  protected readonly limits = computed(() => {
    const given = this.attachments();
    return given && { ...DEFAULT_OPTIONS, ...given };
  });
  protected readonly accept = computed(() => acceptOf(this.limits() || DEFAULT_OPTIONS));
  protected readonly fileCount = computed(
    () => this.attached.files().length + this.attached.pending().length,
  );
  protected readonly canSend = computed(() => this.draft().trim() !== '' || this.fileCount() > 0);
  /** The files that Send is waiting for, if it was pressed before they were ready. */
  protected readonly awaited = signal<readonly PendingFile[] | undefined>(undefined);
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
    inject(DestroyRef).onDestroy(() => this.attached.close());
    const injector = inject(Injector);
    inject(NewChat)
      .started.pipe(takeUntilDestroyed())
      .subscribe((agent) => {
        // The last phase comes after a drawer has closed and given the focus back to its button.
        if (agent === this.target()) afterNextRender({ read: () => this.focus() }, { injector });
      });
    effect(() => {
      // Leaving the thread calls off a Send that waits.
      this.target().drafts();
      this.awaited.set(undefined);
    });
    effect(() => {
      const awaited = this.awaited();
      if (!awaited || this.attached.pending().length > 0) return;
      this.awaited.set(undefined);
      // The message would not be the one that the user sent if a file failed or was removed.
      const isWhole = awaited.every(({ controller }) => !controller.signal.aborted);
      if (isWhole && this.attached.problems().length === 0) untracked(() => this.send());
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
    if (limits) await Promise.all([this.attached.add([...files], limits), FILE_LIST.load()]);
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
    if (sendsOnEnter(event)) this.send();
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

  protected send(): void {
    if (this.attached.pending().length > 0) return this.awaited.set(this.attached.pending());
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
