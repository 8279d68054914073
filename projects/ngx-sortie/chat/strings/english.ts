import type { AgentError } from 'ngx-sortie';
import { describeError } from './errors';
import { FIND_STRINGS } from './find';
import { PART_STRINGS } from './parts';

// The first use of Intl takes some 10 ms, which a page need not spend as it starts.
const count = (value: number): string => (value < 1000 ? `${value}` : value.toLocaleString('en'));
const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
const megabytes = (bytes: number): string => `${+(bytes / 2 ** 20).toPrecision(3)} MB`;
const limits = (min: number | undefined, max: number | undefined): string => {
  if (min === undefined) return `at most ${max}`;
  return max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
};

/** The default strings of `<chat>` and its parts. */
export const ENGLISH = {
  ...PART_STRINGS,
  ...FIND_STRINGS,
  welcome: 'How can I help?',
  suggestions: 'Suggestions',
  conversation: 'Conversation',
  threadsPanel: 'Chats',
  sidebarPanel: 'Details',
  closePanel: 'Close panel',
  toLatest: 'Go to the latest message',
  showEarlier: 'Show earlier messages',
  showLater: 'Show later messages',
  restoring: 'Opening the conversation…',
  thinking: 'Working…',
  errorMessage: (error: AgentError): string => describeError(error),
  errorDetails: 'Details',
  reconnecting: 'Reconnecting…',
  offline: 'Offline. Your work is kept, and goes on when you are back online.',
  retry: 'Retry',
  cancel: 'Cancel',

  user: 'You',
  assistant: 'Assistant',
  unsent: 'Not sent',
  sources: 'Sources',
  image: 'Image',
  file: 'File',
  showMore: (characters: number): string => `Show more (${plural(characters, 'character')} left)`,
  showLess: 'Show less',

  copyMessage: 'Copy message',
  messageCopied: 'Copied',
  editMessage: 'Edit message',
  regenerate: 'Regenerate',
  continueFrom: 'Go on from here',
  continuingFrom: (text: string): string => `Going on from: ${text}`,
  previousVersion: 'Previous version',
  nextVersion: 'Next version',
  version: (position: number, total: number): string => `${position} / ${total}`,
  goodAnswer: 'Good answer',
  badAnswer: 'Bad answer',

  pending: 'Preparing',
  running: 'Running',
  suspended: 'Needs you',
  complete: 'Done',
  error: 'Failed',
  stopped: 'Stopped',
  unknown: 'Outcome unknown',

  subagent: 'Subagent',
  background: 'Background',
  stopSubagent: (name: string): string => `Stop ${name}`,
  stopAll: 'Stop the whole run',
  elapsed: (seconds: number): string => {
    const minutes = Math.floor(seconds / 60);
    if (minutes >= 60) return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
    return minutes > 0 ? `${minutes}m ${seconds % 60}s` : `${seconds || '<1'}s`;
  },
  tokens: (total: number): string => plural(total, 'token'),
  loadingTranscript: 'Loading its steps…',
  transcriptUnavailable: 'Its steps are not available from the server.',
  transcriptFailed: 'Its steps could not be loaded.',
  plan: 'Plan',
  planStep: (position: number): string => `Step ${position}`,
  inParallel: 'in parallel',
  inSequence: 'one after another',
  waiting: 'Waiting',
  notStarted: 'Not started',
  calls: (total: number): string => plural(total, 'call'),
  arguments: 'Arguments',
  result: 'Result',

  approvalNeeded: 'Approval needed',
  answerNeeded: 'Answer needed',
  paused: 'Paused',
  continue: 'Continue',
  approve: 'Approve',
  edit: 'Edit',
  reject: 'Reject',
  respond: 'Respond',
  reason: 'Reason (optional)',
  answer: 'Your answer',
  asJson: 'Send as JSON',
  yes: 'Yes',
  no: 'No',
  jsonEditor: 'Use JSON',
  onePerLine: 'One on each line',
  invalidJson: ((field) =>
    `${field} is not valid JSON. Check its quotes, commas and brackets.`) as (
    field: string,
    cause: string,
  ) => string,
  fieldRequired: (field: string): string => `${field} is needed.`,
  fieldInteger: (field: string): string => `${field} must be a whole number, in digits only.`,
  fieldNumber: (field: string): string => `${field} must be a number, such as 1200 or 0.5.`,
  fieldRange: (field: string, min?: number, max?: number): string =>
    `${field} must be ${limits(min, max)}.`,
  fieldLength: (field: string, min?: number, max?: number): string =>
    `${field} must have ${limits(min, max)} characters.`,
  answered: 'Answered',
  answerGiven: {
    approve: 'You approved this.',
    edit: 'You approved this with changes.',
    reject: 'You rejected this.',
    respond: 'You responded:',
    value: 'You answered:',
    error: 'It failed:',
  },
  answerHeld: 'Answered. The run goes on once every answer is in.',
  answerSent: 'Sending your answer…',
  undo: 'Undo',

  message: 'Message',
  placeholder: 'Send a message…',
  send: 'Send',
  stop: 'Stop',
  queued: 'Queued messages',
  sendNow: 'Send now',
  held: 'Held',
  changeUnsent: 'Change',
  removeUnsent: 'Remove',
  remove: (name: string): string => `Remove ${name}`,
  attach: 'Attach files',
  attachLimits: (files: number, bytes: number): string =>
    `Up to ${plural(files, 'file')} of ${megabytes(bytes)} each`,
  dropFiles: 'Drop files to attach them',
  fileKinds: { image: 'PNG, JPEG, GIF or WebP images', pdf: 'PDFs', text: 'text files' },
  wrongFileType: (name: string, kinds: readonly string[]): string =>
    `${name} cannot be attached. These types can: ${kinds.join('; ')}.`,
  fileTooLarge: (name: string, bytes: number): string =>
    `${name} is larger than the limit of ${megabytes(bytes)}.`,
  tooManyFiles: (name: string, files: number): string =>
    `${name} was left out: a message takes up to ${plural(files, 'file')}.`,
  emptyFile: (name: string): string => `${name} is empty.`,
  notUnicode: (name: string): string =>
    `${name} is not UTF-8 text. Save it as UTF-8 and try again.`,
  unreadableFile: (name: string): string => `${name} could not be read.`,
  fileFailed: (name: string, cause: string): string => `${name} could not be attached. ${cause}`,
  attaching: (name: string): string => `Attaching ${name}`,
  waitingForFiles: 'The message will be sent when its files are ready.',

  announceDispatches: (names: readonly string[]): string =>
    names.length > 4 ? `Dispatched ${names.length} subagents.` : `Dispatched ${names.join(', ')}.`,

  // The thread list, the panels and the popup.
  threads: 'Chats',
  newThread: 'New chat',
  searchThreads: 'Search chats',
  untitledThread: 'Untitled chat',
  noThreads: 'No chats yet',
  noMatchingThreads: 'No chats match',
  loadingThreads: 'Loading chats…',
  moreThreads: 'Show more',
  retryThreads: 'Try again',
  threadTitle: 'Chat title',
  renameThread: (title: string): string => `Rename ${title}`,
  saveThreadTitle: 'Save',
  deleteThread: (title: string): string => `Delete ${title}`,
  deleteThreadQuestion: (title: string): string => `Delete “${title}”? This cannot be undone.`,
  confirmDeleteThread: 'Delete',
  todos: 'To do',
  todoProgress: (done: number, total: number): string => `${done} of ${total} done`,
  todoPending: 'Not started',
  todoInProgress: 'In progress',
  todoCompleted: 'Done',
  files: 'Files',
  downloadFile: (path: string): string => `Download ${path}`,
  noFilePreview: 'This file has no preview. Download it to open it.',
  filePreviewCut: 'The preview ends here. Download the file for the rest.',
  threadUsage: 'Tokens',
  partialUsage: 'Partial. Open the cards to count theirs.',
  inputTokens: 'Input',
  outputTokens: 'Output',
  totalTokens: 'Total',
  tokenCount: (count: number): string => count.toLocaleString('en'),
  popupTitle: 'Assistant',
  openPopup: 'Open chat',
  popupWaiting: 'Open chat. It needs your answer',
  closePopup: 'Close chat',
};
