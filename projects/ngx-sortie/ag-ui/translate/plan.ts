import type { PlanStep } from 'ngx-sortie';
import { isRecord } from '../wire/json';
import type { Step } from './step';

/** Reads a router's plan, which TanStack AI repeats on each child that it starts. */
export function readPlan(plan: unknown): PlanStep[] | undefined {
  const steps = isRecord(plan) ? plan['steps'] : undefined;
  if (!Array.isArray(steps)) return undefined;
  return steps.filter(isRecord).map(({ names, order }) => ({
    names: Array.isArray(names) ? names.map(String) : [],
    order: order === 'sequence' ? order : 'parallel',
  }));
}

/** The index of the step that the next child of this name fills, if the plan has room for it. */
export function nextStepOf(host: Step, name: string): number | undefined {
  const started = host.children.filter((child) => child.start.name === name).length;
  const places = (host.plan ?? []).flatMap(({ names }, index) =>
    names.filter((each) => each === name).map(() => index),
  );
  return places[started];
}
