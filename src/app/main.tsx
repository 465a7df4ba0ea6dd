import './theme.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { resumePrediction } from './jobs/prediction.ts';
import { resumeTraining } from './jobs/training.ts';
import { openStore } from './store.ts';
import { startServiceWorker } from './site/version.ts';

void startServiceWorker().then(() => {
  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );

  void openStore().then((isOpen) => {
    if (!isOpen || !isSecureContext) return;
    void resumeTraining();
    void resumePrediction();
  });
});
