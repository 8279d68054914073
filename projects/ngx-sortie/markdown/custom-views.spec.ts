import {
  ChangeDetectionStrategy,
  Component,
  DestroyRef,
  ErrorHandler,
  inject,
  input,
} from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { provideMarkdownFence, provideMarkdownLink } from './custom-views';
import { Markdown } from './markdown';
// Compiling the highlighter is slow, and should not count against the first test.
import './render/grammars';
import { show } from './fixtures/show';

const destroyed = jest.fn();

@Component({
  selector: 'app-chart',
  template: '<output>{{ code() }}</output><ng-content />',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class Chart {
  readonly code = input.required<string>();

  constructor() {
    inject(DestroyRef).onDestroy(destroyed);
  }
}

@Component({
  selector: 'app-order',
  template: '<button [title]="href()"><ng-content /></button>',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class Order {
  readonly href = input.required<string>();
}

const CHART = '```Chart\n1 2\n```\n';

describe("an application's components", () => {
  it('show a fence once it has closed, stay while the text grows, and end with it', async () => {
    const load = jest.fn(async () => Chart);
    const { page, fixture } = await show(
      '```Chart\n1',
      [provideMarkdownFence('chart', load)],
      true,
    );
    const write = (text: string) => {
      fixture.componentRef.setInput('text', text);
      return fixture.whenStable();
    };
    expect(load).not.toHaveBeenCalled();

    await write(CHART);
    const chart = page.querySelector('app-chart')!;
    expect(chart.querySelector('output')!.textContent).toBe('1 2');
    expect(chart.querySelector('pre')!.textContent).toBe('1 2\n');
    destroyed.mockClear();
    await write(`${CHART}\nMore\n\n${CHART}`);
    expect(page.querySelector('app-chart')).toBe(chart);
    expect([...page.querySelectorAll('output')].map((e) => e.textContent)).toEqual(['1 2', '1 2']);

    await write(CHART);
    expect(destroyed).toHaveBeenCalledTimes(1);
    fixture.destroy();
    expect(destroyed).toHaveBeenCalledTimes(2);
  });

  it('show the links that they match, with the label inside', async () => {
    const orders = provideMarkdownLink((href) => href.startsWith('order:'), Order);
    const { page } = await show('[**Seven**](order:7) [other](/x)', [orders]);
    expect(page.querySelector('button[title="order:7"] strong')!.textContent).toBe('Seven');
    expect(page.querySelector('a')!.textContent).toBe('other');
  });

  it('are limited in number', async () => {
    const { page } = await show('[a](/a) '.repeat(210), [provideMarkdownLink(() => true, Order)]);
    expect(page.querySelectorAll('app-order')).toHaveLength(200);
    expect(page.querySelectorAll('a')).toHaveLength(10);
  });

  it('leave the code in place if they fail to load', async () => {
    const error = new Error('offline');
    const handleError = jest.fn();
    TestBed.configureTestingModule({
      rethrowApplicationErrors: false,
      providers: [
        provideMarkdownFence('chart', () => Promise.reject(error)),
        { provide: ErrorHandler, useValue: { handleError } },
      ],
    });
    const fixture = TestBed.createComponent(Markdown);
    fixture.componentRef.setInput('text', CHART);
    await fixture.whenStable();
    expect(fixture.nativeElement.querySelector('pre').textContent).toBe('1 2\n');
    expect(handleError).toHaveBeenCalledWith(error);
  });
});
