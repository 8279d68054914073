import { ChangeDetectionStrategy, Component } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';

@Component({
  selector: 'lab-root',
  template: '<h1>Lab</h1>',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class App {}

void bootstrapApplication(App);
