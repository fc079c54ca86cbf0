SOURCE ../schema.hql;
SET hivevar:day=2025-06-01;
SET skep.clock=2025-06-02 03:00:00;
