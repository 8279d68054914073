export { toInterruptData, toResumeValue, type AskingCall, type Raised } from './interrupts';
