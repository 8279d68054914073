/** One of the gallery's graphs. */
export interface Example {
  /** Its path in the gallery. The server knows its graph as `gallery-ID`. */
  readonly id: string;
  readonly label: string;
  readonly description: string;
  readonly prompts: readonly string[];
}

export const EXAMPLES: readonly Example[] = [
  {
    id: 'supervisor',
    label: 'Supervisor',
    description: 'One agent hands the conversation to its specialists, and they hand it back.',
    prompts: ['Can we land at Aspen today?'],
  },
  {
    id: 'swarm',
    label: 'Swarm',
    description: 'Peers pass the conversation between them. Whoever spoke last answers next.',
    prompts: ['Ready for takeoff.', 'Request taxi.'],
  },
  {
    id: 'research',
    label: 'Research',
    description: 'A hand-written graph plans, sends out researchers, and then writes a report.',
    prompts: ['Aspen or Denver today?'],
  },
  {
    id: 'search',
    label: 'Search',
    description: 'The model searches the web itself, and cites a source for each claim.',
    prompts: ['What is Aspen like in winter?'],
  },
];
