import type { Seat, TaskVisit } from '../instance.ts';
import { holderOf } from './waits.ts';

const FEW = 32;

/** For long lists of seats, where each holder's are. Lists are never mutated, and a vote's new list has the same. */
const placesOfHolders = new WeakMap<readonly Seat[], Map<string, number[]>>();

export function seatsHeldBy({ seats }: TaskVisit, person: string): Seat[] {
  if (seats.length <= FEW) return seats.filter((seat) => holderOf(seat) === person);
  const places = placesOfHolders.get(seats) ?? Map.groupBy(seats.keys(), (index) => holderOf(seats[index] as Seat));
  placesOfHolders.set(seats, places);
  return (places.get(person) ?? []).map((index) => seats[index] as Seat);
}

export function changeSeat(visit: TaskVisit, id: number, change: (seat: Seat) => Seat): void {
  const { seats } = visit;
  const index = seats.findIndex((seat) => seat.id === id);
  const was = seats[index];
  if (!was) return;
  const changed = change(was);
  visit.seats = seats.with(index, changed);
  const places = placesOfHolders.get(seats);
  if (places && holderOf(changed) === holderOf(was)) placesOfHolders.set(visit.seats, places);
}
