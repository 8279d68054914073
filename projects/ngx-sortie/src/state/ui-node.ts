import { computed, signal } from '@angular/core';
import { dequal } from 'dequal/lite';
import type { AgentDefinition } from '../model/definition';
import type { UiPart } from '../model/message';
import { checked } from './checked';

type Props = Readonly<Record<string, unknown>>;

/** A component that the agent has asked for, with its props as sent. */
export class UiNode {
  readonly props = signal<Props>({}, { equal: dequal });

  private part: UiPart | undefined;

  constructor(
    readonly id: string,
    readonly name: string,
  ) {}

  /** The part that the app sees, whose props are checked against the definition. */
  toPart(definition: AgentDefinition | undefined): UiPart {
    const { id, name, props: rawProps } = this;
    const schema = definition?.ui?.[name]?.props;
    return (this.part ??= {
      type: 'ui',
      id,
      name,
      rawProps,
      props: computed(
        () => checked(rawProps(), schema, `the props of ${name}`) as Props | undefined,
      ),
    });
  }
}
