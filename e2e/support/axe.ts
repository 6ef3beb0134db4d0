import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Checks the page against WCAG 2.1 AA, once it has stopped fading in or out: colours on the way have less contrast. */
export async function expectAccessible(page: Page) {
  await page.waitForFunction(
    () =>
      // A button that was loading for less than a frame keeps its spinner, at no width, for good.
      !document.querySelector(':is([class*="-appear-"], [class*="-enter-"], [class*="-leave-"]):not(.ant-btn-icon)') &&
      document.getAnimations().every((one) => one.playState !== 'running' || one.effect?.getTiming().iterations !== 1),
  );
  // Electron cannot open the blank page that axe otherwise finishes in, and a preview's frame runs no script.
  const axe = new AxeBuilder({ page })
    .setLegacyMode()
    .options({ iframes: false })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']);
  const { violations } = await axe.analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect.soft(found).toEqual([]);
}
