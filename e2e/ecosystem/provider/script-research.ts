import { brief, call, nextStep, say, sayJson, text } from './parts.js';
import type { Turn } from './turn.js';
import type { Reply } from './types.js';

const REPORT = `# Flying into Aspen

The field has **one runway**, and winter storms close it often [1].

[1] Field guide: https://example.org/aspen`;

/** Replies to open-deep-research. Its prompts name no role, so schemas and tools tell them apart. */
export function researchReply(turn: Turn): Reply | undefined {
  const { schema, tools, question } = turn;
  switch (schema) {
    case 'ClarifyWithUser':
      return sayJson({
        need_clarification: false,
        question: '',
        verification: 'I will start the research now.',
      });
    case 'ResearchQuestion':
      return sayJson({ research_brief: brief(turn, 'INTERNAL brief: study the Aspen airport.') });
    case 'Summary':
      return sayJson({ summary: 'INTERNAL page summary.', key_excerpts: 'INTERNAL excerpt.' });
  }
  if (tools.includes('ConductResearch')) {
    const research = (topic: string) =>
      call('ConductResearch', { research_topic: brief(turn, topic) });
    return nextStep(
      turn,
      [research('Runways at Aspen.'), research('Weather at Aspen.')],
      [call('ResearchComplete')],
    );
  }
  if (tools.includes('tavily_search')) {
    return nextStep(
      turn,
      [call('tavily_search', { queries: [question] })],
      [text(`INTERNAL notes: ${question}`)],
    );
  }
  if (question.includes('<Findings>')) return say(REPORT);
  if (question.includes('clean up these findings')) return say('INTERNAL compressed notes.');
  return undefined;
}
