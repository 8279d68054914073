import presets from 'jest-preset-angular/presets/index.js';

const library = '<rootDir>/projects/ngx-sortie';
const esModulesOnly =
  'marked entities lowlight devlop uuid get-port immutable-json-patch d3-dsv parse5 ansi-regex file-type strtok3 token-types uint8array-extras @tokenizer/inflate @borewit/text-codec @exodus/bytes';

export default {
  ...presets.createCjsPreset({
    tsconfig: `${library}/tsconfig.spec.json`,
    diagnostics: false,
  }),
  roots: [library, '<rootDir>/demo'],
  testMatch: ['**/*.spec.ts'],
  modulePathIgnorePatterns: ['/\\.venv/', `${library}/package.json`],
  setupFilesAfterEnv: [`${library}/jest.setup.ts`],
  moduleNameMapper: {
    '^ngx-sortie$': `${library}/src/public-api.ts`,
    '^ngx-sortie/(.*)$': `${library}/$1/public-api.ts`,
  },
  transformIgnorePatterns: [
    `node_modules/(?!(.*\\.mjs$|(${esModulesOnly.replaceAll(' ', '|')})/))`,
  ],
};
