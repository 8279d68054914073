import { ChangeDetectionStrategy, Component } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';

@Component({
  selector: 'desk-root',
  template: '<h1>Dispatch desk</h1>',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class App {}

void bootstrapApplication(App);
