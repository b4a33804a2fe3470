/**
 * The files of the examples that are modelled on threads. They are in their own module so that they are downloaded later,
 * together.
 */
export const THREAD_FILES = import.meta.glob<string>(['./*/**', '!./start/**', '!./chart/**'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
