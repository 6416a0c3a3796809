import { fromOutcome, type Outcome } from '@coldseal/format';

/** A thread that answers each message with one outcome, in order. */
export interface Thread<Message> {
  post(message: Message): void;
  terminate(): unknown;
}

export type Spawn<Message, Answer> = (
  onAnswer: (outcome: Outcome<Answer>) => void,
  onError: (error: Error) => void,
) => Thread<Message>;

interface Task<Message, Answer> {
  message: Message;
  settle(outcome: Outcome<Answer>): void;
}

/** More tasks wait at each thread, so that it never idles while the caller is busy. */
const TASKS_PER_THREAD = 3;

/** Starts threads as work arrives, up to `size`. */
export class Pool<Message, Answer> {
  readonly #size: number;
  readonly #spawn: Spawn<Message, Answer>;
  readonly #spawnFirst: Spawn<Message, Answer>;
  readonly #members: { thread: Thread<Message>; tasks: Task<Message, Answer>[] }[] = [];
  readonly #waiting: Task<Message, Answer>[] = [];

  constructor(size: number, spawn: Spawn<Message, Answer>, spawnFirst = spawn) {
    this.#size = size;
    this.#spawn = spawn;
    this.#spawnFirst = spawnFirst;
  }

  get started(): boolean {
    return this.#members.length > 0;
  }

  /** Starts all threads without waiting for work. */
  start(): void {
    while (this.#members.length < this.#size) this.#grow();
  }

  async run(message: Message): Promise<Answer> {
    return fromOutcome(
      await new Promise<Outcome<Answer>>((settle) => {
        this.#waiting.push({ message, settle });
        this.#dispatch();
      }),
    );
  }

  #dispatch(): void {
    while (this.#waiting.length > 0) {
      if (this.#members.length < this.#size && this.#members.every(({ tasks }) => tasks.length > 0))
        this.#grow();
      const idlest = this.#members.reduce((a, b) => (b.tasks.length < a.tasks.length ? b : a));
      if (idlest.tasks.length >= TASKS_PER_THREAD) return;
      const [task] = this.#waiting.splice(0, 1);
      idlest.tasks.push(task);
      idlest.thread.post(task.message);
    }
  }

  #grow(): void {
    const tasks: Task<Message, Answer>[] = [];
    const onAnswer = (outcome: Outcome<Answer>): void => {
      tasks.shift()?.settle(outcome);
      this.#dispatch();
    };
    const spawn = this.started ? this.#spawn : this.#spawnFirst;
    const thread = spawn(onAnswer, (error) => void this.close(`A worker thread failed: ${error.message}`));
    this.#members.push({ thread, tasks });
  }

  /** Fails all unfinished work. The pool starts afresh if it is used again. */
  async close(message = 'The work was stopped.'): Promise<void> {
    const members = this.#members.splice(0);
    for (const task of [...this.#waiting.splice(0), ...members.flatMap(({ tasks }) => tasks.splice(0))]) {
      task.settle({ message });
    }
    await Promise.all(members.map(({ thread }) => thread.terminate()));
  }
}

/** The thread's side: answers one message at a time, so that answers keep their order. */
export function answerInOrder<Message, Answer>(
  answer: (message: Message) => Promise<Outcome<Answer>>,
  post: (outcome: Outcome<Answer>) => void,
): (message: Message) => void {
  let previous = Promise.resolve();
  return (message) => {
    previous = previous.then(async () => post(await answer(message)));
  };
}
