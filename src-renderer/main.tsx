import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './app/jitless.ts';
import './shared/shared.css';
import './app/app.css';
import { App } from './app/App.tsx';

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
