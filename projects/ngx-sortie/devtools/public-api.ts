export { Inspector } from './inspector/inspector';
export { recordEvents, type EventLog } from './recording/event-log';
export { parseRecording } from './recording/parse-recording';
export type { RecordedEvent, Recording, SubagentTimes } from './recording/recording';
export { provideReplay, type ReplayOptions } from './recording/replay';
export { Waterfall, type WaterfallLabels } from './waterfall/waterfall';
