import { provideViews } from 'ngx-sortie/chat';
import type { Desk } from '../desk/definition';
import { BriefingCard } from './briefing-card';
import { RunwayPicker } from './runway-picker';
import { WeatherCard } from './weather-card';

/** The desk's own views. A name that the definition lacks would not compile. */
export const deskViews = provideViews<Desk>({
  subagents: { 'weather-analyst': WeatherCard, 'briefing-writer': BriefingCard },
  interrupts: { choose_runway: RunwayPicker },
});
