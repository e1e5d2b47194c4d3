# Asked of the demo's documents.

# The question, and words of the passage that must come first.
answered:
  Qual o horário de atendimento?: das 8h às 18h
  Bom dia, por favor, eu queria saber qual é o horario de atendimento de vcs: das 8h às 18h
  qual o horário de atendimeto: das 8h às 18h
  Até que horas vocês atendem?: das 8h às 18h
  Vocês funcionam no domingo?: não abrem aos domingos
  Como entro em contato com vocês?: (11) 90000-0100
  Que horas o galpão abre?: abrem às 7h
  Com quanta antecedência tenho que marcar a descarga?: 24 horas
  Qual a política de frete?: R$ 180,00
  Como é feito o cálculo do frete?: R$ 180,00
  O frete é gratuito?: frete grátis
  Posso pagar com Pix?: Pix
  Quais as formas de pagamento?: Pix
  Qual o vencimento do boleto?: 28 dias
  Quanto tempo demora a entrega?: 4 a 14 dias
  Quantos dias leva a entrega?: 4 a 14 dias
  É permitido despachar explosivos?: É proibido
  Quais são as regras de cancelamento?: sem multa
  Quais operações posso cancelar sem multa?: sem multa
  Quero desistir de uma operação, tem penalidade?: sem multa
  Como recebo meu dinheiro de volta?: 10 dias úteis
  Me explica como funciona o seguro: cobre roubo
  Perderam minha carga, estou coberto?: extravio
  A mercadoria chegou quebrada, o que eu faço?: anote a ocorrência
  Em quantos dias sai a indenização?: 30 dias

not_answered:
  # Conversation and general knowledge
  - Quanto é 2+2?
  - Quanto é dois mais dois?
  - Quanto é 7 x 8?
  - Olá, tudo bem?
  - Bom dia!
  - Muito prazer
  - Obrigado pela ajuda
  - Que dia é hoje?
  - Que horas são?
  - Quantos dias tem um ano?
  - Qual a capital da França?
  - "?!"
  # Subjects that the documents lack
  - Qual a política de férias?
  - Vocês têm plano de saúde?
  # Questions for the database
  - Quantas operações foram canceladas?
  - Quantas operações temos?
  - Quantos clientes nós temos?
  - Quantos cancelamentos tivemos este mês?
  - Qual o cliente com o maior número de operações canceladas?
  - e qual o valor total de mercadorias dele?
  - e só as canceladas?
  - Liste as operações canceladas
  - Quais clientes cancelaram operações?
  - Qual o prazo médio de entrega?
  - Quanto pagamos de seguro em 2025?
  - Qual o telefone do cliente Pimenta?
