import { Location } from '@angular/common';
import { provideLocationMocks } from '@angular/common/testing';
import { ApplicationRef, Component } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { provideRouter, Router } from '@angular/router';
import { RouterTestingHarness } from '@angular/router/testing';
import { injectAgent, provideTransport } from 'ngx-sortie';
import { of } from 'rxjs';
import { threadInUrl } from './thread-in-url';

const connect = jest.fn((id) => ({
  run: () => of({ type: 'thread', threadId: id ?? 'made' } as const),
}));

@Component({
  template: '',
  providers: [provideTransport(() => ({ transport: { connect }, ...threadInUrl() }))],
})
class Page {
  readonly agent = injectAgent();
}

async function open(url: string) {
  connect.mockClear();
  TestBed.configureTestingModule({
    providers: [provideRouter([{ path: 'desk', component: Page }]), provideLocationMocks()],
  });
  const { agent } = await (await RouterTestingHarness.create()).navigateByUrl(url, Page);
  TestBed.inject(Router).setUpLocationChangeListener();
  const settle = async () => {
    await new Promise((resolve) => setTimeout(resolve));
    await TestBed.inject(ApplicationRef).whenStable();
  };
  return { agent, settle, location: TestBed.inject(Location) };
}

describe('threadInUrl', () => {
  it('opens the thread that the URL names, and no other on the way', async () => {
    const { agent } = await open('/desk?thread=a');
    expect(agent.threadId()).toBe('a');
    expect(connect.mock.calls).toEqual([['a']]);
  });

  it('writes a created thread without reopening it, and keeps the rest of the URL', async () => {
    const { agent, settle, location } = await open('/desk?tab=code#top');
    await agent.submit({ message: 'Hello' });
    await settle();
    expect(location.path()).toBe('/desk?tab=code&thread=made#top');
    expect(connect).toHaveBeenCalledTimes(1);
  });

  it('follows Back, through a new chat', async () => {
    const { agent, settle, location } = await open('/desk?thread=a');
    agent.switchThread(null);
    await settle();
    expect(location.path()).toBe('/desk');
    location.back();
    await settle();
    await settle();
    expect(agent.threadId()).toBe('a');
  });

  it('ends on the last of several quick switches', async () => {
    const { agent, settle, location } = await open('/desk?thread=a');
    for (const id of ['b', 'c', 'a']) agent.switchThread(id);
    await settle();
    expect([agent.threadId(), location.path()]).toEqual(['a', '/desk?thread=a']);
  });
});
