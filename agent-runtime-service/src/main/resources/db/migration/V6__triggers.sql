-- A trigger's run is a task whose results go where its origin says, and not to a result topic.
alter table runs add trigger text, add origin json;
create index runs_by_trigger on runs (project, trigger, position) where trigger is not null;
create index runs_of_triggers_unended on runs (project, trigger) where trigger is not null and ended_at is null;

-- How far each trigger has come: its last tick in seconds of the epoch, or its next offset in each partition of its topic.
create table trigger_places (
    project   uuid not null,
    trigger   text not null,
    partition int not null,
    -- When the trigger began to follow its schedule or topic. A row from before that is about another.
    since     timestamptz not null,
    place     bigint not null,
    primary key (project, trigger, partition)
);

-- The last few ticks, deliveries and records of each trigger that became no run.
create table trigger_misses (
    project uuid not null,
    trigger text not null,
    id      text not null,
    at      timestamptz not null default now(),
    status  text not null,
    error   json not null,
    primary key (project, trigger, id)
);
