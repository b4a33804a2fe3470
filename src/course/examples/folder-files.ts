/**
 * The files of the other examples. They are in their own module so that they are downloaded later,
 * together.
 */
export const FOLDER_FILES = import.meta.glob<string>(['./*/**', '!./start/**', '!./chart/**'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
