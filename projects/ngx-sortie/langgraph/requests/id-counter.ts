/** How many even steps show that a stream's ids count its events. */
const STEPS_TO_TRUST = 3;

/**
 * Notices a missing event, on a stream whose ids count up evenly. Aegra can lose one between
 * replaying a run and subscribing to it, and has it when asked again.
 */
export class IdCounter {
  private last: { readonly prefix: string; readonly count: number } | undefined;
  private step = 0;
  private evenSteps = 0;
  private reported: string | undefined;
  private isUneven = false;

  /** Takes each event's id, and says whether events are missing before it. It says so only once. */
  skips(id: string | undefined): boolean {
    if (this.isUneven || !id) return false;
    const digits = /\d{1,15}$/.exec(id)?.[0] ?? '';
    const next = { prefix: id.slice(0, id.length - digits.length), count: Number(digits) };
    const { last } = this;
    if (last) {
      const step = next.prefix === last.prefix ? next.count - last.count : NaN;
      if (step <= 0) return false;
      this.step ||= step;
      if (step > this.step && this.evenSteps >= STEPS_TO_TRUST && id !== this.reported) {
        this.reported = id;
        return true;
      }
      this.isUneven = step !== this.step;
      this.evenSteps++;
    }
    this.last = next;
    return false;
  }
}
