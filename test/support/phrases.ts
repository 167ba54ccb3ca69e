const list = (text: string) => text.split(/\s*\|\s*/);

export const FIRST_NAMES = list('Bea|Carl|Dina|Emil|Farah|Gus|Hana|Ivo|Jun|Kofi|Lena|Milo|Nora|Omar|Pia|Ravi');
export const LAST_NAMES = list('Adler|Brook|Costa|Dahl|Eze|Frost|Gill|Holm|Ito|Joshi|Klein|Lund');

export const HAM = {
  domains: list('college.example|works.example|choir.example|family.example|library.example|studio.example'),
  mailers: list('Mozilla Thunderbird|Apple Mail (2.3774)|Mutt/2.2.12|Evolution 3.46'),
  topics: list(`the budget draft|rehearsal on Thursday|the garden plan|chapter three|the train times|our meeting notes|
    the kitchen shelves|the failing build|lunch next week|the reading group|the survey results|the school trip`),
  subjects: list('Re: %|Notes on %|A question about %|Thoughts on %|Re: Re: %|Following up on %'),
  sentences: list(`I had another look at % this morning and left a few comments.|
    Could we talk about % after the seminar, if you have a moment?|Thanks for sorting out %, it was a great help.|
    I am not sure that I understood what we agreed about %.|My sister asked about % again when she came over.|
    Sorry for the slow reply, I was away until yesterday evening.|The second version reads much better, I think.|
    We should probably ask the others before changing anything.|I will bring the printed copy along tomorrow.|
    It rained all weekend, so we stayed in and painted the hall.|Tuesday suits me, though any afternoon would do.|
    As far as I can tell the figures in the last table are right.`),
};

export const SPAM = {
  domains: list('mega-deals.test|win-big.test|pharma4u.test|cash-now.test|luxe-outlet.test|coin-boom.test'),
  senders: list('Prize Department|Online Pharmacy|VIP Casino|Loan Approval|Best Deals|Claims Agent'),
  mailers: list('BulkBlaster 9.1|MassSender Pro|TurboMailer 2000'),
  topics: list(`CHEAP PILLS|a CASH PRIZE|replica WATCHES|CASINO bonus chips|an INSTANT LOAN|crypto PROFITS|
    miracle WEIGHT LOSS|a FREE cruise`),
  subjects: list('Claim % NOW!!!|URGENT: % for you|90% OFF: %!|Congratulations, you WON %|LAST CHANCE for %'),
  sentences: list(`Click here to claim % before this exclusive offer expires!|You have been SELECTED to receive %!!!|
    Order % today, 100 percent guaranteed, no prescription, no credit check!|Act now and get % at the LOWEST price!|
    Earn $5000 every week from home, risk free!|Send your bank details to release your winnings immediately.|
    Limited time only, satisfaction guaranteed or your money back!|This is not spam. Click below to be removed.|
    Millions of happy customers worldwide, discreet overnight shipping!`),
};
