#include "service/wire/messages.hpp"

#include <grpcpp/impl/codegen/proto_utils.h>

#include <algorithm>
#include <stdexcept>

#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::service {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Reflection;
using v1::BlobRequest;
using v1::StreamRequest;
using v1::VerifyRequest;

// A location has no default, so a protocol that is left out does not compile.
constexpr std::array<Location, detail::kProtocols.size()> kLocations{{
    {detail::kPair, StreamRequest::kPairFieldNumber, 0, Weights::none},
    {detail::kProduct, StreamRequest::kProductFieldNumber, 0, Weights::none},
    {detail::kCheck, StreamRequest::kCheckFieldNumber, 0, Weights::none},
    {detail::kBls, StreamRequest::kVerifyFieldNumber, VerifyRequest::kBlsFieldNumber, Weights::bits64},
    {detail::kGroth16, StreamRequest::kVerifyFieldNumber, VerifyRequest::kGroth16FieldNumber,
     Weights::bits64},
    {detail::kKzg, StreamRequest::kVerifyFieldNumber, VerifyRequest::kKzgFieldNumber, Weights::bits64},
    {detail::kMsm, StreamRequest::kMsmFieldNumber, 0, Weights::none},
    {detail::kBlob, StreamRequest::kVerifyFieldNumber, VerifyRequest::kBlobFieldNumber, Weights::bits64},
    {detail::kCell, StreamRequest::kVerifyFieldNumber, VerifyRequest::kCellFieldNumber, Weights::bits64},
    {detail::kBlobCommit, StreamRequest::kBlobFieldNumber, BlobRequest::kCommitFieldNumber, Weights::none},
    {detail::kBlobProve, StreamRequest::kBlobFieldNumber, BlobRequest::kProveFieldNumber, Weights::none},
    {detail::kBlobOpen, StreamRequest::kBlobFieldNumber, BlobRequest::kOpenFieldNumber, Weights::none},
    {detail::kBlobCells, StreamRequest::kBlobFieldNumber, BlobRequest::kCellsFieldNumber, Weights::none},
    {detail::kBlobRecover, StreamRequest::kBlobFieldNumber, BlobRequest::kRecoverFieldNumber, Weights::none},
}};

// The fields that mean the same in every request. Any other is a parameter of its protocol.
constexpr std::string_view kCommonFields[] = {"curve",   "encoding", "backend", "priority",
                                              "weights", "jobs",     "items"};

// The enumerations are converted by number.
constexpr bool same(auto ours, auto theirs) { return static_cast<int>(ours) == theirs; }
static_assert(same(ErrorCode::bad_length, v1::ERROR_CODE_BAD_LENGTH) &&
              same(ErrorCode::bad_encoding, v1::ERROR_CODE_BAD_ENCODING) &&
              same(ErrorCode::not_on_curve, v1::ERROR_CODE_NOT_ON_CURVE) &&
              same(ErrorCode::not_in_subgroup, v1::ERROR_CODE_NOT_IN_SUBGROUP) &&
              same(ErrorCode::bad_input, v1::ERROR_CODE_BAD_INPUT) &&
              same(ErrorCode::too_large, v1::ERROR_CODE_TOO_LARGE));
static_assert(same(Weights::bits64, v1::WEIGHTS_64_BITS) && same(Weights::bits128, v1::WEIGHTS_128_BITS) &&
              same(Weights::none, v1::WEIGHTS_NONE));
static_assert(same(Group::g1, v1::GROUP_G1) && same(Group::g2, v1::GROUP_G2));
static_assert(same(bls::Scheme::basic, v1::BLS_SCHEME_BASIC) && same(bls::Scheme::aug, v1::BLS_SCHEME_AUG) &&
              same(bls::Scheme::pop, v1::BLS_SCHEME_POP));
static_assert(same(bls::Hash::sha256, v1::BLS_HASH_SHA256) &&
              same(bls::Hash::keccak256, v1::BLS_HASH_KECCAK256) && same(bls::Hash::none, v1::BLS_HASH_NONE));
static_assert(same(groth16::Hash::rfc9380, v1::GROTH16_HASH_RFC9380) &&
              same(groth16::Hash::sha256, v1::GROTH16_HASH_SHA256) &&
              same(groth16::Hash::keccak256, v1::GROTH16_HASH_KECCAK256));

const FieldDescriptor* field_of(const Message& message, const char* name) {
  return message.GetDescriptor()->FindFieldByName(name);
}

const FieldDescriptor* list_of(const Message& batch) {
  const FieldDescriptor* const jobs = field_of(batch, "jobs");
  return jobs != nullptr ? jobs : field_of(batch, "items");
}

// These four treat a field that the message's type lacks as one that is not set.

std::string get_text(const Message& message, const char* name) {
  const FieldDescriptor* const field = field_of(message, name);
  return field != nullptr ? message.GetReflection()->GetString(message, field) : "";
}

int get_number(const Message& message, const char* name) {
  const FieldDescriptor* const field = field_of(message, name);
  return field != nullptr ? message.GetReflection()->GetEnumValue(message, field) : 0;
}

void set_text(Message& message, const char* name, std::string_view text) {
  if (const auto* const field = field_of(message, name))
    message.GetReflection()->SetString(&message, field, std::string(text));
}

void set_number(Message& message, const char* name, int number) {
  if (const auto* const field = field_of(message, name))
    message.GetReflection()->SetEnumValue(&message, field, number);
}

void refuse_if(const std::optional<std::string>& unknown) {
  if (unknown) throw std::invalid_argument("the request has " + *unknown);
}

// Moves to the member of the message's `oneof` that is set, and gives its number.
int enter_choice(const Message*& message) {
  refuse_if(find_unknown(*message));
  const google::protobuf::OneofDescriptor& choices = *message->GetDescriptor()->oneof_decl(0);
  const FieldDescriptor* const chosen = message->GetReflection()->GetOneofFieldDescriptor(*message, &choices);
  if (chosen == nullptr) {
    const auto name = [&](int k) { return choices.field(k)->name(); };
    throw std::invalid_argument("the request has none of " +
                                join(std::views::iota(0, choices.field_count()), name));
  }
  message = &message->GetReflection()->GetMessage(*message, chosen);
  return chosen->number();
}

void write_error(const Error& error, v1::Error& message) {
  message.set_code(static_cast<v1::ErrorCode>(error.code));
  message.set_message(error.message);
  if (error.pair) message.set_pair_index(static_cast<std::uint32_t>(*error.pair));
  if (error.group) message.set_group(static_cast<v1::Group>(*error.group));
}

Error read_error(const v1::Error& message) {
  if (message.code() == v1::ERROR_CODE_UNSPECIFIED || !v1::ErrorCode_IsValid(message.code()))
    throw std::runtime_error("the server gave a result that this version of pairlane does not know");
  Error error{static_cast<ErrorCode>(message.code()), message.message()};
  if (message.has_pair_index()) error.pair = message.pair_index();
  if (message.group() == v1::GROUP_G1 || message.group() == v1::GROUP_G2)
    error.group = static_cast<Group>(message.group());
  return error;
}

// A result is a `value`, which is a verdict, bytes or their parts, or else an `error`.
struct ResultFields {
  explicit ResultFields(const Message& response)
      : list(field_of(response, "results")),
        value(list->message_type()->FindFieldByName("value")),
        error(list->message_type()->FindFieldByName("error")) {}

  [[nodiscard]] bool are_verdicts() const { return value->type() == FieldDescriptor::TYPE_BOOL; }

  const FieldDescriptor *list, *value, *error;
};

}  // namespace

// Compares names and not addresses, as the command and its plug-in each have a copy of the table.
const Location& locate(const Protocol& protocol) {
  for (const Location& location : kLocations) {
    if (location.protocol.name == protocol.name) return location;
  }
  throw std::logic_error("the protocol is not in the table");
}

std::string path_of(int member) {
  const google::protobuf::ServiceDescriptor& service = *StreamRequest::descriptor()->file()->service(0);
  int method = 0;
  while (service.method(method)->input_type() !=
         StreamRequest::descriptor()->FindFieldByNumber(member)->message_type())
    ++method;
  return '/' + std::string(kServiceName) + '/' + std::string(service.method(method)->name());
}

Message& member_of(Message& stream_message, int member) {
  return *stream_message.GetReflection()->MutableMessage(
      &stream_message, stream_message.GetDescriptor()->FindFieldByNumber(member));
}

grpc::ByteBuffer serialize(const Message& message) {
  grpc::ByteBuffer buffer;
  bool is_owned = false;
  const grpc::Status status =
      grpc::GenericSerialize<grpc::ProtoBufferWriter, void>(message, &buffer, &is_owned);
  if (!status.ok()) throw std::runtime_error(status.error_message());
  return buffer;
}

bool deserialize(grpc::ByteBuffer& buffer, Message& message) {
  return grpc::GenericDeserialize<grpc::ProtoBufferReader, void>(&buffer, &message).ok();
}

StreamRequest write_request(const Parameters& parameters, const Handling& handling,
                            std::span<const Record> jobs) {
  const Location& location = locate(*parameters.protocol);
  StreamRequest request;
  Message& head = member_of(request, location.member);
  set_text(head, "backend", handling.backend);
  set_number(head, "priority", handling.is_low_priority ? v1::PRIORITY_LOW : v1::PRIORITY_NORMAL);
  set_number(head, "weights", static_cast<int>(parameters.weights));

  Message& batch = location.batch != 0 ? member_of(head, location.batch) : head;
  set_text(batch, "curve", info(parameters.curve).name);
  set_text(batch, "encoding", name(parameters.encoding));
  FieldWriter(*batch.GetDescriptor(), location.protocol.parameter_fields).write(parameters.record(), batch);
  const FieldDescriptor* const list = list_of(batch);
  const FieldWriter writer(*list->message_type(), location.protocol.job_fields);
  for (const Record job : jobs) writer.write(job, *batch.GetReflection()->AddMessage(&batch, list));
  return request;
}

RequestReader::RequestReader(const StreamRequest& request) : head_(&request) {
  const int member = enter_choice(head_);
  batch_ = head_;
  const int batch = head_->GetDescriptor()->oneof_decl_count() > 0 ? enter_choice(batch_) : 0;
  for (const Location& location : kLocations) {
    if (location.member == member && location.batch == batch) location_ = &location;
  }
  if (location_ == nullptr) throw std::logic_error("the proto has a request that is no protocol's");
}

Handling RequestReader::handling() const {
  return {get_text(*head_, "backend"), get_number(*head_, "priority") == v1::PRIORITY_LOW};
}

Parameters RequestReader::parameters() const {
  const Protocol& protocol = location_->protocol;
  Records fields;
  refuse_if(read_fields(*head_, protocol.parameter_fields, kCommonFields, fields));
  fields.close();
  const std::string curve_name = get_text(*batch_, "curve");
  const std::optional<Curve> usual = protocol.default_curve();
  const Curve curve = curve_name.empty() && usual ? *usual : parse_curve(curve_name);
  const std::string encoding = get_text(*batch_, "encoding");
  const int weights = get_number(*head_, "weights");
  return {&protocol, curve, encoding.empty() ? Encoding::standard : parse_encoding(curve, encoding),
          weights == v1::WEIGHTS_DEFAULT ? location_->default_weights : static_cast<Weights>(weights),
          std::move(fields)};
}

std::size_t RequestReader::job_count() const {
  return static_cast<std::size_t>(batch_->GetReflection()->FieldSize(*batch_, list_of(*batch_)));
}

Records RequestReader::jobs() const {
  const Reflection& reflection = *batch_->GetReflection();
  const FieldDescriptor* const list = list_of(*batch_);
  Records jobs;
  for (int k = 0; k < reflection.FieldSize(*batch_, list); ++k) {
    const auto unknown = read_fields(reflection.GetRepeatedMessage(*batch_, list, k),
                                     location_->protocol.job_fields, {}, jobs);
    unknown ? jobs.close({ErrorCode::bad_input, "the job has " + *unknown}) : jobs.close();
  }
  return jobs;
}

v1::StreamResponse write_response(const Location& location, std::span<const Answer> answers) {
  v1::StreamResponse whole;
  Message& response = member_of(whole, location.member);
  if (whole.has_verify()) whole.mutable_verify()->set_strict(true);
  const ResultFields fields(response);
  for (const Answer& answer : answers) {
    Message* const result = response.GetReflection()->AddMessage(&response, fields.list);
    const Reflection& reflection = *result->GetReflection();
    if (const auto* error = std::get_if<Error>(&answer)) {
      write_error(*error, static_cast<v1::Error&>(*reflection.MutableMessage(result, fields.error)));
    } else if (fields.are_verdicts()) {
      reflection.SetBool(result, fields.value, std::get<bool>(answer));
    } else if (const AnswerFields parts = location.protocol.answer_fields; !parts.empty()) {
      write_parts(std::get<ByteVector>(answer), parts, *reflection.MutableMessage(result, fields.value));
    } else {
      reflection.SetString(result, fields.value, std::string(as_text(std::get<ByteVector>(answer))));
    }
  }
  return whole;
}

std::vector<Answer> read_response(const Protocol& protocol, const Message& response, std::size_t jobs) {
  const ResultFields fields(response);
  const int count = response.GetReflection()->FieldSize(response, fields.list);
  if (static_cast<std::size_t>(count) != jobs)
    throw std::runtime_error("the server gave " + std::to_string(count) + " results for " +
                             std::to_string(jobs) + " jobs");
  std::vector<Answer> answers(jobs);
  for (int k = 0; k < count; ++k) {
    const Message& result = response.GetReflection()->GetRepeatedMessage(response, fields.list, k);
    const Reflection& reflection = *result.GetReflection();
    if (!reflection.HasField(result, fields.value)) {
      answers[k] = read_error(static_cast<const v1::Error&>(reflection.GetMessage(result, fields.error)));
    } else if (fields.are_verdicts()) {
      answers[k] = reflection.GetBool(result, fields.value);
    } else if (!protocol.answer_fields.empty()) {
      auto joined = read_parts(reflection.GetMessage(result, fields.value), protocol.answer_fields);
      if (!joined) throw std::runtime_error("the server gave a result of the wrong shape");
      answers[k] = std::move(*joined);
    } else {
      answers[k] = copy_of(as_bytes(reflection.GetString(result, fields.value)));
    }
  }
  return answers;
}

}  // namespace pairlane::service
