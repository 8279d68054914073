// Compares each entry point's built API with its committed report. `--update` rewrites the reports.
import { resolve } from 'node:path';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import manifest from '../package.json' with { type: 'json' };

const isUpdate = process.argv.includes('--update');
const typeFiles = Object.entries(manifest.exports).flatMap(([path, target]) =>
  typeof target === 'string' ? [] : [{ name: `ngx-sortie${path.slice(1)}`, file: target.types }],
);
const ignore = { logLevel: ExtractorLogLevel.None };

for (const { name, file } of typeFiles) {
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: resolve(),
      mainEntryPointFilePath: resolve(file),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: 'preserve', target: 'es2022', types: [] },
          files: [file],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name.replace('/', '-'),
        reportFolder: resolve('projects/ngx-sortie/goldens'),
        reportTempFolder: resolve('.cache/api'),
      },
      messages: {
        extractorMessageReporting: { default: ignore },
        tsdocMessageReporting: { default: ignore },
      },
    },
  });
  if (!Extractor.invoke(config, { localBuild: isUpdate }).succeeded) {
    console.error(`The API of ${name} has changed. If that is meant, run: npm run api:update`);
    process.exitCode = 1;
  }
}
