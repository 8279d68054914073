import { TestBed } from '@angular/core/testing';
import { fencedCode, Markdown } from 'ngx-sortie/markdown';
import { provideMermaid } from './provide-mermaid';

jest.mock('mermaid', () => ({
  __esModule: true,
  default: {
    render: async (_: string, code: string) => {
      if (code === 'invalid') throw new Error('Unknown diagram');
      return { svg: '<svg><text>drawn</text></svg>', width: 100, height: 50 };
    },
  },
}));

async function show(code: string) {
  TestBed.configureTestingModule({ providers: [provideMermaid()] });
  const fixture = TestBed.createComponent(Markdown);
  fixture.componentRef.setInput('text', fencedCode(code, 'mermaid'));
  await fixture.whenStable();
  return { fixture, page: fixture.nativeElement as HTMLElement };
}

describe('a mermaid fence', () => {
  it('is an image, with its source folded under it', async () => {
    const { page } = await show('flowchart');
    expect(decodeURIComponent(page.querySelector('img')!.src)).toMatch(/^data:image\/svg.*drawn/);
    expect(page.querySelector('svg')).toBeNull();
    expect(page.querySelector('details pre')!.textContent).toBe('flowchart\n');
  });

  it('stays code if it cannot be drawn', async () => {
    const { page } = await show('invalid');
    expect(page.querySelector('img, details')).toBeNull();
    expect(page.querySelector('sortie-diagram pre')!.textContent).toBe('invalid\n');
  });

  it('goes back to code if the page refuses the image', async () => {
    const { page, fixture } = await show('flowchart');
    page.querySelector('img')!.dispatchEvent(new Event('error'));
    await fixture.whenStable();
    expect(page.querySelector('img, details')).toBeNull();
    expect(page.querySelector('pre')!.textContent).toBe('flowchart\n');
  });
});
