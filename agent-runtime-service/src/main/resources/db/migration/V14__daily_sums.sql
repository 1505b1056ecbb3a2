-- The ledger summed by day (UTC), so that a month's usage is not read call by call. It can always be made again.
create table summed_days (
    project uuid not null,
    at      timestamptz not null,
    primary key (project, at)
);

create table daily_sums (
    project            uuid not null,
    at                 timestamptz not null,
    owner              text not null,
    agent              text not null,
    model              text not null,
    operator_pays      boolean not null,
    calls              bigint not null,
    failed             bigint not null,
    estimated          bigint not null,
    unpriced           bigint not null,
    input_tokens       bigint not null,
    cached_tokens      bigint not null,
    cache_write_tokens bigint not null,
    output_tokens      bigint not null,
    reasoning_tokens   bigint not null,
    cost               numeric,
    timed              bigint not null,
    milliseconds       bigint,
    longest            int,
    foreign key (project, at) references summed_days on delete cascade
);
create index daily_sums_by_day on daily_sums (project, at);

-- Whoever changes a call of a summed day, by a late settlement or an erasure, takes that day's sums away. The lock waits
-- for sums that are being made without the change.
create function forget_daily_sums() returns trigger language plpgsql set search_path = runtime as $$
begin
    perform pg_advisory_xact_lock_shared(2, hashtext(new.project::text));
    delete from summed_days where project = new.project and at = date_trunc('day', new.at, 'UTC');
    return null;
end
$$;

-- A day is summed an hour after its end at the earliest, so a recent call needs no look.
create trigger late_call after insert or update on model_calls
    for each row when (new.at < now() - interval '30 minutes') execute function forget_daily_sums();

-- All runs but the completed, which are few, and which lists ask for by status.
create index runs_without_output on runs (project, owner, position) where output is null;
