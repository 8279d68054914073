import { InjectionToken, type InputSignal, type Provider, type Type } from '@angular/core';

/** A component, or a function that fetches it when it is first needed. */
export type MarkdownComponent<T> = Type<T> | (() => Promise<Type<T>>);

/** A component that shows a fenced block. Its `<ng-content>` is the usual block of code. */
export interface MarkdownFence {
  /** The text between the fences, as the model wrote it. */
  readonly code: InputSignal<string>;
}

/** A component that shows a link. Its `<ng-content>` is the link's label. */
export interface MarkdownLink {
  /** The address, as the model wrote it. */
  readonly href: InputSignal<string>;
}

/** A component of the application, and what it stands in for. */
export interface CustomView {
  readonly kind: 'fence' | 'link';
  /** Is given a fence's language or a link's address. */
  readonly matches: (key: string) => boolean;
  readonly component: MarkdownComponent<unknown>;
}

/** The application's components, in the order in which they were provided. */
export const CUSTOM_VIEWS = new InjectionToken<readonly CustomView[]>('CUSTOM_VIEWS');

/** Shows each finished fence of a language with your component. */
export function provideMarkdownFence(
  language: string,
  component: MarkdownComponent<MarkdownFence>,
): Provider {
  const matches = (name: string): boolean => name.toLowerCase() === language.toLowerCase();
  return provideView({ kind: 'fence', matches, component });
}

/** Shows each link whose address `matches` with your component. */
export function provideMarkdownLink(
  matches: (href: string) => boolean,
  component: MarkdownComponent<MarkdownLink>,
): Provider {
  return provideView({ kind: 'link', matches, component });
}

function provideView(view: CustomView): Provider {
  return { provide: CUSTOM_VIEWS, useValue: view, multi: true };
}
