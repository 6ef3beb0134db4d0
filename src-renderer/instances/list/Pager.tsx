import { LeftOutlined, RightOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { MouseEvent } from 'react';
import { useT } from '../strings.ts';
import type { Listing } from './useListing.ts';

interface PagerProps {
  listing: Listing;
  next: string | null;
  /** The rows on show, and so `next`, are still the last page's. */
  isStale: boolean;
}

const fromTheTop =
  (turn: () => void) =>
  ({ currentTarget }: MouseEvent) => {
    turn();
    currentTarget.closest('.lz-page-body')?.scrollTo({ top: 0 });
  };

export function Pager({ listing, next, isStale }: PagerProps) {
  const t = useT();
  if (next === null && listing.page === 1) return null;
  return (
    <div className="list-pages">
      <Button
        size="small"
        icon={<LeftOutlined />}
        aria-label={t('list.previous')}
        disabled={listing.page === 1}
        onClick={fromTheTop(listing.back)}
      />
      {t('list.page', { page: listing.page })}
      <Button
        size="small"
        icon={<RightOutlined />}
        aria-label={t('list.next')}
        disabled={next === null || isStale}
        onClick={fromTheTop(() => next !== null && listing.forward(next))}
      />
    </div>
  );
}
