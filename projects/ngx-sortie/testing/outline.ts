import type { Part, Transcript } from 'ngx-sortie';

function show(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function partLines(part: Part, role: string): string[] {
  switch (part.type) {
    case 'text':
      return part.text() ? [`${role}: ${part.text()}`] : [];
    case 'reasoning':
      return [`reasoning: ${part.text()}`];
    case 'media':
      return [`media: ${part.name ?? part.mimeType}`];
    case 'plan':
      return [`plan: ${part.steps.map((step) => step.names.join(', ')).join('; ')}`];
    case 'step':
      return [`step ${part.name}${part.text === undefined ? '' : `: ${part.text}`}`];
    case 'handoff':
      return [`handoff: ${part.to}`];
    case 'block':
      return [`block: ${part.name}`];
    case 'ui':
      return [`ui ${part.name}: ${show(part.rawProps())}`];
    case 'tool-call': {
      const result = part.rawResult() === undefined ? '' : `: ${show(part.rawResult())}`;
      const work = part.work().flatMap((each) => outline(each).map((line) => `  ${line}`));
      return [`${part.name}(${show(part.rawArgs())}) ${part.status()}${result}`, ...work];
    }
    case 'subagent':
      return [`@${part.name} ${part.status()}`, ...outline(part).map((line) => `  ${line}`)];
  }
}

/** A transcript as lines of text, with its subagents indented, to compare in one assertion. */
export function outline(transcript: Transcript): string[] {
  return transcript
    .messages()
    .flatMap((message) => message.parts().flatMap((part) => partLines(part, message.role)));
}
