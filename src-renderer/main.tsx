import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './app/jitless.ts';
import './shared/shared.css';
import './app/app.css';
import { App } from './app/App.tsx';
import { fetchTodoAhead } from './inbox/ahead.ts';
import { followOpenedFiles } from './shared/opened-files.ts';

if (window.liuzhuan) {
  followOpenedFiles(window.liuzhuan);
  void fetchTodoAhead();
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
