import type { Seat, TaskVisit } from '../instance.ts';
import { holderOf } from './waits.ts';

const FEW = 32;

export interface SeatCounts {
  /** Seats that are work items. */
  items: number;
  /** By disposal. */
  votes: Map<string | undefined, number>;
  /** Seats other than those that have either a vote or a work item, and wait for nobody. */
  irregular: number;
}

interface Index {
  /** Where each holder's seats are. */
  places: Map<string, number[]>;
  counts: SeatCounts;
}

/** A list of seats is never mutated, and `changeSeat` hands its index on, so a vote does not go through a long one. */
const indexes = new WeakMap<readonly Seat[], Index>();

function count(counts: SeatCounts, { item, vote, after }: Seat, by: 1 | -1): void {
  if (item) counts.items += by;
  if (vote) counts.votes.set(vote.disposal, (counts.votes.get(vote.disposal) ?? 0) + by);
  if (after || !item === !vote) counts.irregular += by;
}

function countAll(seats: readonly Seat[]): SeatCounts {
  const counts: SeatCounts = { items: 0, votes: new Map(), irregular: 0 };
  for (const seat of seats) count(counts, seat, 1);
  return counts;
}

function indexOf(seats: readonly Seat[]): Index {
  const index = indexes.get(seats) ?? {
    places: Map.groupBy(seats.keys(), (place) => holderOf(seats[place] as Seat)),
    counts: countAll(seats),
  };
  indexes.set(seats, index);
  return index;
}

export const countSeats = ({ seats }: TaskVisit): SeatCounts =>
  seats.length <= FEW ? countAll(seats) : indexOf(seats).counts;

/** True only if it is known, without looking, that every seat with no vote is a work item and no other is. */
export const isKnownRegular = ({ seats }: TaskVisit): boolean => indexes.get(seats)?.counts.irregular === 0;

export function seatsHeldBy({ seats }: TaskVisit, person: string): Seat[] {
  if (seats.length <= FEW) return seats.filter((seat) => holderOf(seat) === person);
  return (indexOf(seats).places.get(person) ?? []).map((place) => seats[place] as Seat);
}

export function changeSeat(visit: TaskVisit, id: number, change: (seat: Seat) => Seat): void {
  const { seats } = visit;
  const place = seats.findIndex((seat) => seat.id === id);
  const was = seats[place];
  if (!was) return;
  const changed = change(was);
  visit.seats = seats.with(place, changed);
  const index = indexes.get(seats);
  if (!index || holderOf(changed) !== holderOf(was)) return;
  const counts = { ...index.counts, votes: new Map(index.counts.votes) };
  count(counts, was, -1);
  count(counts, changed, 1);
  indexes.set(visit.seats, { places: index.places, counts });
}
