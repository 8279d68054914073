import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
} from '@angular/core';
import type { Subagent } from 'ngx-sortie';
import { ChatSubagent } from 'ngx-sortie/chat';
import type { Desk } from '../desk/definition';

/** The usual card, with the analyst's reading under it. The definition types the tool's result. */
@Component({
  selector: 'desk-weather-card',
  imports: [ChatSubagent],
  template: `
    <chat-subagent [subagent]="subagent()" />
    @if (weather(); as weather) {
      <p data-testid="weather-reading" [attr.data-category]="weather.category">
        <b>{{ weather.category }}</b>
        <bdi class="temperature">{{ weather.temperature }}</bdi>
        <bdi>{{ weather.wind }} · {{ weather.visibility }}</bdi>
      </p>
    }
  `,
  styleUrl: './weather-card.css',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
export class WeatherCard {
  readonly subagent = input.required<Subagent<Desk, 'weather-analyst'>>();

  protected readonly weather = computed(() =>
    this.subagent()
      .messages()
      .flatMap((message) => message.parts())
      .filter((part) => part.type === 'tool-call')
      .findLast((call) => call.name === 'lookup_weather')
      ?.result(),
  );

  constructor() {
    // The reading shows while the card is folded, so a restored one cannot wait to be opened.
    afterNextRender(() => void this.subagent().load());
  }
}
