import { ChangeDetectionStrategy, Component } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';

@Component({
  selector: 'bench-root',
  template: '<h1>Empty</h1>',
  changeDetection: ChangeDetectionStrategy.OnPush,
})
class App {}

void bootstrapApplication(App);
