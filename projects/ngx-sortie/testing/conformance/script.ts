/** One reply of a scripted model: its text, streamed in several chunks, and then its calls. */
export interface ConformanceReply {
  readonly text?: string;
  /** Milliseconds to wait after the text. */
  readonly hold?: number;
  /** The model then throws an error with this message. */
  readonly error?: string;
  /** `lookup` returns `value of KEY`. `publish` needs approval, and returns `published KEY`. */
  readonly calls?: readonly { readonly tool: 'lookup' | 'publish'; readonly key: string }[];
  /** Subagents to run in parallel. Each has both tools, and `lead` can dispatch `worker`. */
  readonly dispatches?: readonly { readonly name: 'worker' | 'lead'; readonly brief: string }[];
}

/**
 * What the backend's model says in the conformance suite. The key is an agent's latest request: the
 * user's message, or a subagent's brief. The model gives the reply whose index equals the number of
 * replies since that request.
 */
export const CONFORMANCE_SCRIPT: Readonly<Record<string, readonly ConformanceReply[]>> = {
  'say hello': [{ text: 'Hello from the agent, with a café and a 🛫.' }],
  'use a tool': [
    { text: 'Looking.', calls: [{ tool: 'lookup', key: 'root' }] },
    { text: 'Found.' },
  ],
  'dispatch two': [
    {
      text: 'Dispatching.',
      dispatches: [
        { name: 'worker', brief: 'slow errand' },
        { name: 'worker', brief: 'quick errand' },
      ],
    },
    { text: 'Both reported.' },
  ],
  'dispatch a lead': [{ dispatches: [{ name: 'lead', brief: 'delegate' }] }, { text: 'Led.' }],
  'ask first': [{ calls: [{ tool: 'publish', key: 'root' }] }, { text: 'Decided.' }],
  'dispatch an asker': [
    { dispatches: [{ name: 'worker', brief: 'gated errand' }] },
    { text: 'Asker reported.' },
  ],
  'dispatch a laggard': [
    { dispatches: [{ name: 'worker', brief: 'long errand' }] },
    { text: 'Laggard reported.' },
  ],
  'break down': [{ error: 'The model broke down' }],

  'slow errand': [{ hold: 200, calls: [{ tool: 'lookup', key: 'slow' }] }, { text: 'Slow done.' }],
  'quick errand': [{ calls: [{ tool: 'lookup', key: 'quick' }] }, { text: 'Quick done.' }],
  delegate: [{ dispatches: [{ name: 'worker', brief: 'quick errand' }] }, { text: 'Delegated.' }],
  'gated errand': [{ calls: [{ tool: 'publish', key: 'child' }] }, { text: 'Gated done.' }],
  'long errand': [
    { text: 'Half way there', hold: 3000, calls: [{ tool: 'lookup', key: 'long' }] },
    { text: 'Long done.' },
  ],
};
