-- A replay or a judge is told what was said in another session, and so goes when that one does.
alter table sessions add source uuid references sessions on delete cascade;
create index sessions_by_source on sessions (source) where source is not null;

-- What its user thinks of the answer: up or down.
alter table runs add rating text;
create index runs_rated on runs (project, revision) where rating is not null;
