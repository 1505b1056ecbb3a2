-- The runs that were unfinished in a dump. Nothing is done for them, or on their account, until the operator has decided.
create table holds (
    root uuid primary key references runs on delete cascade
);

-- To be called after a restore, before any runtime starts. It is part of every dump, and so fits that dump's tables.
create function hold_unfinished_runs() returns bigint language sql set search_path = runtime as $$
    -- A trigger goes back to where it stood, and would start again the runs that it has started since.
    insert into pauses (project) select distinct project from trigger_places on conflict do nothing;

    insert into holds
    select id from runs
    where id in (select coalesce(root, id) from runs where ended_at is null union select root from mail where due)
    on conflict do nothing;

    select count(*) from holds;
$$;
