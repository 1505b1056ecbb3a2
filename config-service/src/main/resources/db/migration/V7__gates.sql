-- What eval-service has said of a suite. A row stays when its suite stops gating, so that an older word cannot undo that.
create table gate (
    id         uuid primary key,
    project_id uuid not null references project on delete cascade,
    suite      text collate "C" not null,
    version    integer not null,
    rule       text not null
);
create index on gate (project_id);

-- The latest verdict of each suite on each revision, in JSON.
create table gate_verdict (
    id         uuid primary key,
    project_id uuid not null references project on delete cascade,
    revision   integer not null,
    verdict    text not null
);
create index on gate_verdict (project_id, revision);

-- The revisions that have been live, to which a project can always go back.
create table release (
    id         uuid primary key default gen_random_uuid(),
    project_id uuid not null references project on delete cascade,
    revision   integer not null,
    unique (project_id, revision)
);
insert into release (project_id, revision) select id, live from project where live is not null;

-- Whether the last revision goes live once it has passed the gates. Any other save or release ends that.
alter table project add awaits_gates boolean not null default false;
create index project_awaiting_gates on project (id) where awaits_gates;
