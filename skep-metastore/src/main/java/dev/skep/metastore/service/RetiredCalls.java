package dev.skep.metastore.service;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.TSerializable;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolDecorator;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;

/// Answers `get_table` and `get_table_objects_by_name`, which older clients send and Hive 4's generated classes no
/// longer know. Both take a database and one or more names.
///
/// @param others answers every other call
record RetiredCalls(TableCalls tables, TProcessor others) implements TProcessor {
    private static final short SUCCESS = 0;
    private static final short META_EXCEPTION = 1;
    private static final short NO_SUCH_OBJECT = 2;

    @Override
    public void process(TProtocol in, TProtocol out) throws TException {
        TMessage call = in.readMessageBegin();
        boolean single = call.name.equals("get_table");
        if (!single && !call.name.equals("get_table_objects_by_name")) {
            others.process(replaying(call, in), out);
            return;
        }
        List<String> names = readNames(in);
        out.writeMessageBegin(new TMessage(call.name, TMessageType.REPLY, call.seqid));
        out.writeStructBegin(new TStruct());
        try {
            if (single) {
                write(out, SUCCESS, tables.table(names.getFirst(), names.getLast()));
            } else {
                write(out, tables.tables(names.getFirst(), names.subList(1, names.size())));
            }
        } catch (SkepException e) {
            if (e.code() == ErrorCode.TABLE_NOT_FOUND) {
                write(out, NO_SUCH_OBJECT, new NoSuchObjectException(e.getMessage()));
            } else {
                write(out, META_EXCEPTION, new MetaException(e.getMessage()));
            }
        }
        out.writeFieldEnd();
        out.writeFieldStop();
        out.writeStructEnd();
        out.writeMessageEnd();
        out.getTransport().flush();
    }

    private static TProtocol replaying(TMessage call, TProtocol in) {
        return new TProtocolDecorator(in) {
            @Override
            public TMessage readMessageBegin() {
                return call;
            }
        };
    }

    private static List<String> readNames(TProtocol in) throws TException {
        var names = new ArrayList<String>();
        in.readStructBegin();
        for (TField field = in.readFieldBegin(); field.type != TType.STOP; field = in.readFieldBegin()) {
            if (field.type == TType.STRING) {
                names.add(in.readString());
            } else if (field.type == TType.LIST) {
                for (int left = in.readListBegin().size; left > 0; left--) {
                    names.add(in.readString());
                }
                in.readListEnd();
            } else {
                TProtocolUtil.skip(in, field.type);
            }
            in.readFieldEnd();
        }
        in.readStructEnd();
        in.readMessageEnd();
        return names;
    }

    private static void write(TProtocol out, short field, TSerializable value) throws TException {
        out.writeFieldBegin(new TField("", TType.STRUCT, field));
        value.write(out);
    }

    private static void write(TProtocol out, List<Table> found) throws TException {
        out.writeFieldBegin(new TField("", TType.LIST, SUCCESS));
        out.writeListBegin(new TList(TType.STRUCT, found.size()));
        for (Table table : found) {
            table.write(out);
        }
        out.writeListEnd();
    }
}
